; What a field processor does with a job: x(k1*P1 + k2*P2 + k3*P3) on y^2 + xy = x^3 + x^2 + 1.
;
; The processor has an accumulator, and a multiplier that works in the background.
;
;   value a, b / point P        declares slots; a point has P.x and P.y. T1 to T13 are the table.
;   a = (b + c)^2^5 + d         only the first term may be squared (^2, ^2^N) or in brackets
;   a = b^tau                   the Frobenius maps between the last column and this one
;   a = input                   the job's next coordinate, changed to the normal basis
;   start b * (c + d)           starts a product; two may be under way
;   a = product + b / discard   waits for the oldest product
;   a = b * c                   `start`, then `a = product`
;   if a + b == 0 goto label    also `!= 0` and `trace(a) == 0`
;   if infinity goto label      also `affine` and `even`: the form of the point last read
;   if next_column goto label   moves to the next lower column, if there is one
;   goto, call, return          calls nest two deep
;   finish OUTCOME [x]          sends the result, and waits for another job
;   macro NAME ARGS ... end, include "file"
;
; Every point is in the subgroup, where x is never 0, so (0, 0) stands for infinity.

value v, t, u, w
point P, Q, S, D

macro copy to, from
    to.x = from.x
    to.y = from.y
end

    call read_point
    copy T1, P
    call read_point
    copy T3, P
    call read_point
    copy T9, P

include "table.s"
include "columns.s"
include "points.s"
include "field.s"
