; Checks of a curve's parameters. Each sets ok, and may rely on those above it.

; ---- On the plain parameters, before derive_constants ----

export routine check_a
    in p, a
    report a < p
end

export routine check_b
    in p, b
    report b < p
end

export routine check_g_range
    in p, gx, gy
    report (gx < p) & (gy < p)
end

; ---- After derive_constants ----

const PRIME_ROUNDS = 64

; A base for Miller and Rabin's test. The generator's output may be shorter than the modulus, but a
; product of two is spread evenly. 0 would fail a prime.
macro draw_base base, power_, unit
    drawn = (random() * unit) * random()
    base = drawn == 0 ? unit : drawn
    power_ = unit
end

; Raises the base to the next bit of m - 1, highest first, stopping short of bit 0. With
; m - 1 = d * 2^s, the last set bit leaves base^d and each later one squares it, so `passed` ends as
; the test's verdict without s being known.
macro witness_step base, power_, passed, m, unit
    set_bit = bit(m, position)
    power_ = (power_ * power_) * (set_bit ? base : unit)
    passed = (power_ + unit == 0) | (set_bit & (power_ == unit)) | (!set_bit & passed)
end

register p_is_prime = r9

; p_is_prime, and ok = n is prime. `entropy` seeds the bases. Each AU tests its own modulus, with
; two bases at a time.
export routine check_primes
    uses_curve
    in entropy
    const BASES = 28, POWERS = 32   ; four registers each
    seed entropy
    modulus au2, n
    p_is_prime, ok = 1, 1
    steps = length - 1
    repeat PRIME_ROUNDS / 2
        for j in 0..1
            on au1
                draw_base r[BASES + j], r[POWERS + j], one
            end
            on au2
                draw_base r[BASES + 2 + j], r[POWERS + 2 + j], one_n
            end
            f[j] = 0
            f[2 + j] = 0
        end
        position = length
        loop steps
            position = position - 1
            for j in 0..1
                on au1
                    witness_step r[BASES + j], r[POWERS + j], f[j], p, one
                end
                on au2
                    witness_step r[BASES + 2 + j], r[POWERS + 2 + j], f[2 + j], n, one_n
                end
            end
        next
        p_is_prime = f0 & f1 ? p_is_prime : 0
        ok = f2 & f3 ? ok : 0
    next
    modulus au2, p
end

; 4a^3 + 27b^2 is not 0.
export routine check_discriminant
    uses_curve
    a2 = a + a
    b9 = b3 + b3 + b3
    report (a2 * a2) * a + b9 * b3 != 0
end

; G is on the curve. It is left in (px, py), for check_subgroup.
export routine check_generator
    uses_curve
    px = gx * 1
    py = gy * 1
    call enter_point
end

; result = (value^2 <= 2^shift * p), in twice the width.
macro square_at_most result, value, shift
    factor = 1
    for _j in 1..shift
        factor = addw(factor, factor)
    end
    high = mulhi(value, value)
    limit = mulhi(p, factor)
    result = (high < limit) | ((high == limit) & (mullo(value, value) <= mullo(p, factor)))
end

; Hasse's bound for the cofactor k: (k*n - (p + 1))^2 <= 4p.
export routine check_cofactor
    in p, n, k
    middle = addw(p, 1)
    low = mullo(k, n)
    high = mulhi(k, n)
    below = low < middle
    fits = (high == 0) | ((high == 1) & below)
    trace = (high == 0) & below ? subw(middle, low) : subw(low, middle)
    square_at_most within, trace, 2
    report fits & within
end

; ---- Weaknesses ----

export routine check_not_anomalous
    in p, n
    report n != p
end

; n > 4*sqrt(p), so that only one multiple of n meets Hasse's bound.
export routine check_large_subgroup
    in p, n
    square_at_most small, n, 4
    report !small
end

; No power of p up to the 100th is 1 modulo n.
export routine check_embedding_degree
    uses_curve
    call use_n
    v = p * rr_n
    x, ok = one_n, 1
    repeat 100
        x = x * v
        ok = x == one_n ? 0 : ok
    next
    call use_p
end
