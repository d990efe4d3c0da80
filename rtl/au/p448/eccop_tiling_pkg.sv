// How a product is cut into DSP products, by the asymmetric Karatsuba formula (Awaludin et al. 2022).
//
// Tile (i, j) is digit i of x times digit j of y. Two digits of x span as many bits as three of y, so
// the tiles with the same i mod 2 and j mod 3 form a group: a grid with a pitch of 48 bits both ways.
// In a group's largest square, a tile (i, j) and its mirror image (k, l) have the same weight, and
//
//   x[i]·y[j] + x[k]·y[l] = (x[i] - x[k])·(y[j] - y[l]) + x[i]·y[l] + x[k]·y[j].
//
// The last two tiles lie on the square's diagonal and are needed anyway, so the pair costs one DSP.
package eccop_tiling_pkg;

  localparam int unsigned XDigitBits = 24;
  localparam int unsigned YDigitBits = 16;  // the top digit may have one more
  localparam int unsigned XStride = 2;
  localparam int unsigned YStride = 3;
  localparam int unsigned TileBits = XDigitBits + YDigitBits + 2;  // holds a pair

  typedef enum logic [1:0] {
    TileSingle,
    TilePair,
    TileMirrored  // its pair stands for it
  } tile_e;

  function automatic int unsigned x_digits(int unsigned bits);
    return (bits + XDigitBits - 1) / XDigitBits;
  endfunction

  function automatic int unsigned y_digits(int unsigned bits);
    return (bits + YDigitBits - 2) / YDigitBits;
  endfunction

  // The mirror image of tile (i, j) is (mirror_x, mirror_y).
  function automatic int unsigned mirror_x(int unsigned i, int unsigned j);
    return j / YStride * XStride + i % XStride;
  endfunction

  function automatic int unsigned mirror_y(int unsigned i, int unsigned j);
    return i / XStride * YStride + j % YStride;
  endfunction

  function automatic tile_e tile_kind(int unsigned bits, int unsigned i, int unsigned j);
    if (mirror_x(i, j) >= x_digits(bits) || mirror_y(i, j) >= y_digits(bits)) return TileSingle;
    return mirror_x(i, j) == i ? TileSingle : mirror_x(i, j) > i ? TilePair : TileMirrored;
  endfunction

  // The tiles are laid in rows to be summed. Those of one group overlap only if they have the same
  // weight, so each group has a row for every tile of its commonest weight.
  function automatic int unsigned tile_row(int unsigned bits, int unsigned i, int unsigned j);
    int unsigned earlier = 0;
    for (int unsigned n = 1; n * XStride <= i && j + n * YStride < y_digits(bits); n++) begin
      if (tile_kind(bits, i - n * XStride, j + n * YStride) != TileMirrored) earlier++;
    end
    return (earlier * XStride + i % XStride) * YStride + j % YStride;
  endfunction

  function automatic int unsigned tile_rows(int unsigned bits);
    int unsigned rows = 0;
    for (int unsigned i = 0; i < x_digits(bits); i++) begin
      for (int unsigned j = 0; j < y_digits(bits); j++) begin
        if (tile_kind(bits, i, j) != TileMirrored && tile_row(bits, i, j) >= rows) begin
          rows += XStride * YStride;
        end
      end
    end
    return rows;
  endfunction

endpackage
