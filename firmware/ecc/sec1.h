/* The first byte of a point in SEC 1's encoding. */
#ifndef ECCOP_SEC1_H
#define ECCOP_SEC1_H

enum {
    SEC1_INFINITY = 0,
    SEC1_EVEN = 2,
    SEC1_ODD = 3,
    SEC1_UNCOMPRESSED = 4
};

#endif
