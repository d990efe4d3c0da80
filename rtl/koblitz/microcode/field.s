; Inversion and the half-trace. Both walk along the bits of a length, doubling it or adding one.

; With t = v^(2^k - 1): k becomes 2k, or k + 1.
macro double_ones k
    t = t * t^2^k
end

macro one_more
    t = v * t^2
end

; v = 1/v = (v^(2^162 - 1))^2, after Itoh and Tsujii.
invert:
    t = v * v^2
    double_ones 2
    one_more
    double_ones 5
    double_ones 10
    double_ones 20
    double_ones 40
    one_more
    start t * t^2^81
    v = product^2
    return

; t = v + v^4 + v^16 + ..., of 82 terms. Then t^2 + t = v + trace(v).
half_trace:
    t = v^2^2 + v               ; 2 terms
    t = t^2^4 + t               ; 4
    t = t^2^2 + v               ; 5
    t = t^2^10 + t              ; 10
    t = t^2^20 + t              ; 20
    t = t^2^40 + t              ; 40
    t = t^2^2 + v               ; 41
    t = t^2^82 + t              ; 82
    return
