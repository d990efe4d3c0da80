; X448 as Awaludin et al. protect it: one pass with a blinded scalar and fresh coordinates at every
; step. There is no twist test, so u must lie on the curve. It needs a +448 build.

include "xdh/formulas.s"

in p, a24, n, u
secret k, entropy
out x, nonzero, ok

call x448_enter
call x448_high

include "xdh/x448.s"
