; X25519 and X448 (RFC 7748). `make generate` assembles this file into xdh_words.h, an image that the
; C library loads above its other programs when it is first needed.

origin 3328

include "xdh/formulas.s"
include "xdh/generic.s"
include "xdh/x448.s"
