; The countermeasures. All draw on the core's generator, which the caller has seeded.

; v = a random number of `steps` bits, for steps < width.
routine random_bits
    v = 1
    loop steps
        v = addw(v, v)
    next
    position = length
    length width
    v = mulhi(random(), v)
    length position
end

; Scalar blinding: (k, k_high) = k + v*n for a random v of blind_bits, below 2^blind_bits * n.
routine blind_scalar
    steps = blind_bits
    call random_bits
    low = addw(mullo(v, n), k)
    k_high = addw(mulhi(v, n), low < k ? 1 : 0)
    k = low
end

; Prime randomisation: both moduli become mu*p for a random odd mu of mu_bits. The operand length
; has room for it, and the constants serve unchanged, since only their residues modulo p matter.
routine randomise_prime
    steps = mu_bits
    call random_bits
    mu = bit(v, 0) ? v : addw(v, 1)
    v = mullo(mu, p)
    modulus au1, v
    modulus au2, v
end

; A random multiplier that is not 0 modulo p: p divides it just when mu*p divides its product with mu.
macro random_unit result
    drawn = random()
    result = drawn * mu == 0 ? one : drawn
end

; Random projective coordinates.
routine randomise_point
    random_unit scale
    x = x * scale
    y = y * scale
    z = z * scale
end

; What a secret multiplication does first, to the scalar k and the moduli.
macro protect level
    if level == NONE
        k_high = 0
    else
        seed entropy
        call blind_scalar
        if level == HIGH
            call randomise_prime
        else
            mu = 1
        end
    end
end
