; EC-Schnorr signatures (EC-SDSA of ISO/IEC 14888-3) on any curve: a user's own program that calls
; the library. The core cannot hash, so signing takes two calls with the host's hash between them.
;
;     sign:    (Qx, Qy) = commit(nonce);  e = H(Qx || Qy || message);  s = respond(key, e)
;     verify:  (Qx, Qy) = recover(P, e, s);  accept if ok = 1 and e = H(Qx || Qy || message)
;
; All inputs and outputs are plain integers; e has at most as many bits as n. The program is constant
; time, but has none of the library's countermeasures: start a scheme of your own from bip340.s.

include "eccop.s"

register key = r2, nonce = r3, e = r4, s = r5
register public_x = r6, public_y = r7
register valid = r8, kept_x = r9, kept_y = r10, kept_z = r11

macro multiply_generator scalar
    k = scalar
    px, py = gx, gy
    call MULTIPLY
end

macro note_check
    valid = ok == 1 ? valid : 0
end

; (x, y) = nonce * G. The nonce must be uniform between 1 and n - 1, secret, and used once.
export routine commit
    uses_curve
    secret nonce
    out x, y, ok
    multiply_generator nonce
    call TO_AFFINE
end

; s = nonce + e * key mod n. The nonce is still in its register, and is cleared here.
; A second call gives 0, because with a nonce of 0, s would give the key away.
export routine respond
    uses_curve
    in e
    secret key, nonce
    out s
    call USE_N
    s = nonce + (key * rr_n) * e
    s = nonce == 0 ? 0 : s
    nonce = 0
    call USE_P
end

; (x, y) = s*G - e*P. ok = 0 < s < n, e is not 0 mod n, P is a valid key and the result is finite.
export routine recover
    uses_curve
    in public_x, public_y, e, s
    out x, y, ok
    k = s
    call CHECK_SCALAR
    valid = ok
    px, py = public_x, public_y
    call ENTER_POINT
    note_check
    call CHECK_SUBGROUP
    note_check

    call USE_N
    k = -(e * one_n)
    call USE_P
    call CHECK_SCALAR
    note_check
    call MULTIPLY
    kept_x, kept_y, kept_z = x, y, z

    multiply_generator s
    px, py, pz = kept_x, kept_y, kept_z
    call ADD_POINTS
    call TO_AFFINE
    ok = valid == 1 ? ok : 0
end
