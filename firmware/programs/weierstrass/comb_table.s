; Makes the combs of comb.s for the curve in `slot`.
;
; With B0, B1, ... the points of a comb's teeth, its point e is B0 +- B1 +- B2 ..., where bit j of e
; chooses + for B(j+1). A comb holds POINTS affine x, then as many y; y = 0 marks infinity.

macro load_point offset
    x = table[entry + offset]
    y = table[entry + POINTS + offset]
    z = table[tooth + offset]
end

macro store_point offset
    table[entry + offset] = x
    table[entry + POINTS + offset] = y
    table[tooth + offset] = z
end

; (px : py : pz) = the next tooth's point.
routine next_tooth
    x, y, z = px, py, pz
    loop spacing
        call double_point
    next
    px, py, pz = x, y, z
end

; One comb, from its first tooth's point to its last. Each tooth doubles the list of points.
routine projective_comb
    x, y, z = px, py, pz
    store_point 0
    for j in 0..TEETH - 2
        call next_tooth
        repeat 1 << j
            load_point 0
            call add_points
            store_point 1 << j
            load_point 0
            y = -y
            call add_points
            y = -y
            store_point 0
            move_by 1
        next
        move_by -(1 << j)
    end
end

; Montgomery's trick, so that all the points share one inversion. Going up, each point is scaled by
; the product v of the earlier z; coming down, v is the inverse of that product times its own z.
routine scale_comb
    repeat POINTS
        load_point 0
        infinite = z == 0
        x = x * v
        y = infinite ? 0 : y * v
        z = infinite ? one : z
        v = v * z
        store_point 0
        move_by 1
    next
    entry = entry + POINTS
end

routine unscale_comb
    entry = entry - POINTS
    repeat POINTS
        move_by -1
        load_point 0
        table[entry] = x * v
        table[entry + POINTS] = y * v
        v = v * z
    next
end

; x = 2^(bits of one more comb) * x mod n.
routine shift_by_comb
    repeat TEETH
        loop spacing
            x = x + x
        next
    next
end

routine recoding_constants
    call use_n
    v = 1
    steps = rbits - 1
    loop steps
        v = v + v       ; ends as 1/2 in Montgomery form
    next
    entry = slot + CONSTANTS
    table[entry + HALF] = v
    x = 1
    call shift_by_comb
    call shift_by_comb
    table[entry + OFFSET_PLAIN] = (x - 1) * v
    call shift_by_comb
    table[entry + OFFSET_BLINDED] = (x - 1) * v
    call use_p
end

; The verdict is the check of the shared division.
export routine make_table
    uses_slot
    call recoding_constants
    px, py, pz = gx, gy, one
    for c in 0..COMBS - 1
        if c > 0
            call next_tooth
        end
        entry = slot + c * COMB_ENTRIES
        tooth = WORK_SPACE + c * POINTS
        call projective_comb
    end
    v = one
    entry = slot
    tooth = WORK_SPACE
    repeat COMBS
        call scale_comb
    next
    inverted = divm(rr, v)
    back = inverted * v
    report back == one
    v = inverted
    repeat COMBS
        call unscale_comb
    next
end
