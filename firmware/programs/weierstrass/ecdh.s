; A secret multiple of a peer's point, by the quick ladder and then the complete one.

; The complete ladder for all the bits below `position`, with fresh random coordinates for each.
routine fresh_ladder_steps
    steps = position
    random_unit scale_a
    random_unit scale_b
    loop steps pipelined
        xa, xa_less, za = (xa - xa_less) * scale_a, 0, za * scale_a
        xb, xb_less, zb = (xb - xb_less) * scale_b, 0, zb * scale_b
        random_unit scale_a
        random_unit scale_b
        ladder_step
    next
end

; Plain x = that of k * (px, py), for a validated point. ok = the result is on the curve.
macro ecdh level
    uses_slot
    in px, py
    secret k, entropy
    out x, ok
    protect level
    ladder_start
    if level == NONE
        position = order_bits
    else
        position = order_bits + blind_bits
    end
    loop is_long
        position = position + 1
        make_room_for_top_bit k, k_high, level == NONE ? TOP_PLAIN : TOP_BLINDED
        call start_quick_ladder
        steps = order_bits - SLOW_BITS
        if level != NONE
            call randomise_quick_ladder
        end
        if level == HIGH
            steps = steps - 1
            call fresh_quick_steps
            steps = 1
        end
        call quick_steps
        call leave_quick_ladder
    next
    if level == HIGH
        call fresh_ladder_steps
        call use_p
        xa, xa_less, za = xa * one, xa_less * one, za * one
        xb, xb_less, zb = xb * one, xb_less * one, zb * one
    end
    call finish_multiple
    call to_affine
end

export routine ecdh_none
    ecdh NONE
end

export routine ecdh_standard
    ecdh STANDARD
end

export routine ecdh_high
    ecdh HIGH
end

; (px, py) = k * (px, py), for the cofactor k. ok = the result is finite.
export routine clear_cofactor
    uses_curve
    in k, px, py
    k_high = 0
    steps = length
    call ladder
    call recover_y
    call to_affine
    px = x * rr
    py = y * rr
end
