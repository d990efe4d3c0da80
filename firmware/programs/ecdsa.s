; ECDSA. `digest` is plain and has at most order_bits.

; RFC 6979 feeds the digest to its generator modulo n. It is below 2n.
export routine reduce_digest
    in n, digest
    digest = digest < n ? digest : subw(digest, n)
end

; ---- Signing ----

register mask = r9      ; multiplies both sides of the fraction s, in Montgomery form modulo n
register inverse = r10  ; of mask * nonce

; From (x : y : z) = nonce * G to sig_r and sig_s. AU1 holds p and AU2 holds n, so that the two
; inversions run side by side.
routine finish_signature
    register square_n = r11, exponent_n = r12
    less_two exponent, p
    less_two exponent_n, n
    v, square, inverse = one, z, one_n
    on au2
        square_n = nonce * (mask * rr_n)
    end
    position = 0
    loop length
        on au1
            power_step v, square, exponent, one
        end
        on au2
            power_step inverse, square_n, exponent_n, one_n
        end
        position = position + 1
    next
    on au1
        affine_x = (x * 1) * v
    end
    on au2
        sig_r = affine_x * one_n
        sig_s = ((key * (mask * rr_n)) * sig_r + digest * mask) * inverse
    end
    usable = (sig_r != 0) & (sig_s != 0) ? 1 : 0
    modulus au2, p
end

; (sig_r, sig_s) for `key`, `nonce` and `digest`. ok = nonce * G was on the curve.
macro sign level
    uses_slot
    in digest
    secret key, nonce, entropy
    out sig_r, sig_s, usable, ok
    multiply_base nonce, level
    call check_result
    modulus au2, n
    if level == NONE
        mask = one_n
    else
        on au2
            drawn = random() * one_n
        end
        mask = drawn == 0 ? one_n : drawn
    end
    call finish_signature
end

export routine sign_none
    sign NONE
end

export routine sign_standard
    sign STANDARD
end

export routine sign_high
    sign HIGH
end

; ---- Verifying ----

; ok = 0 < r < n and 0 < s < n.
export routine check_signature
    in n, sig_r, sig_s
    report (sig_r != 0) & (sig_r < n) & (sig_s != 0) & (sig_s < n)
end

; (x : y : z) = (digest * G + r * (px, py)) / s, in one pass: the ladder takes the key's multiple,
; and the comb's operations fill the multipliers' idle clocks in its last steps.
routine verification_point
    register u = r9, ux = r10, uy = r11, uz = r12
    call use_n
    v = sig_s * rr_n
    call invert_under_n
    k = sig_r * v
    recode u, digest * v, OFFSET_PLAIN
    call use_p
    k_high = 0
    ladder_start
    comb_start ux, uy, uz
    position = length       ; at least 3 * spacing, which order_bits may not be
    steps = length - spacing
    steps = steps - spacing
    steps = steps - spacing
    call ladder_steps
    loop spacing
        tune LADDER_TUNING
        scratch r13..r15, r33..r35, r42, r45..r63, f8..f15
        column_start ux, uy, uz
        ladder_step
        add_from_comb ux, uy, uz, u, 0, 0
        ladder_step
        add_from_comb ux, uy, uz, u, 0, COMB_ENTRIES
        ladder_step
    next
    ladder_finish
    call recover_y
    px, py, pz = ux, uy, uz
    call add_points
end

; ok = the signature is right, on a curve of cofactor 1. Then p < 2n, so the affine x can only be
; r or r + n, and comparing each with x/z needs no inversion.
export routine verify
    uses_slot
    in px, py, digest, sig_r, sig_s
    call verification_point
    first = sig_r * rr
    second = first + n * rr
    wraps = n < subw(p, sig_r)
    report (z != 0) & (sig_r < p) & ((first * z == x) | (wraps & (second * z == x)))
end

; The same for any cofactor.
export routine verify_with_cofactor
    uses_slot
    in px, py, digest, sig_r, sig_s
    call verification_point
    call to_affine
    modulus au2, n
    on au2
        report (ok == 1) & (x * one_n == sig_r)
    end
    modulus au2, p
end
