; The countermeasures. All draw on the core's generator, which `protect` seeds.

routine random_bits
    draw_bits
end

; Scalar blinding: the scalar gains a random multiple of n, below 2^blind_bits * n.
routine blind_scalar
    steps = blind_bits
    call random_bits
    add_multiple_of_n v
end

; Prime randomisation, with a mu of mu_bits.
routine randomise_prime
    steps = mu_bits
    call random_bits
    use_multiple_of_p mu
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
