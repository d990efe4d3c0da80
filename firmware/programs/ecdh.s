; Plain x = that of k * (px, py), for a validated point. ok = the result is on the curve.

export routine ecdh_none
    call multiply
    call to_affine
end

export routine ecdh_standard
    multiply_protected STANDARD
    call to_affine
end

export routine ecdh_high
    multiply_protected HIGH
    call to_affine
end

; (px, py) = k * (px, py), for the cofactor k. ok = the result is finite.
export routine clear_cofactor
    k_high = 0
    steps = length
    call ladder
    call recover_y
    call to_affine
    px = x * rr
    py = y * rr
end
