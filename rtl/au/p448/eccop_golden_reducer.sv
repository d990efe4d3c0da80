// Reduces a product modulo p = φ² - φ - 1, where φ = 2^Half, as its three half-products arrive.
//
// With z0 = x0·y0, z1 = x1·y1 and z2 = (x0 + x1)·(y0 + y1), the product is z0·(1 - φ) + z1 + z2·φ.
// Split each as l + h·φ. Since φ² = φ + 1, that is
//
//   (l0 - h0 + l1 + h2) + (-l0 + h1 + l2 + h2)·φ.
//
// Both brackets are summed in carry-save form, and one fold of what overflows them ends the job.
// Two clocks after z2, a_o + b_o is congruent to the product and below 2p. At other times both are
// 0.
module eccop_golden_reducer #(
    parameter int unsigned Half = 224  // at least 5
) (
    input  logic                   clk_i,
    input  logic                   enable_i,
    input  logic                   first_i,   // z0 is here, or nothing; z1 follows it
    input  logic                   last_i,    // z2 is here
    input  logic                   fold_i,    // it was a clock ago
    input  logic [1:0][2*Half+1:0] z_i,       // two rows that add up to the half-product
    output logic [       2*Half:0] a_o,
    output logic [       2*Half:0] b_o
);

  localparam int unsigned SpillBits = 4;  // each bracket stays below 11φ

  typedef logic [Half+SpillBits-1:0] row_t;
  typedef row_t [1:0] sum_t;

  function automatic sum_t add3(row_t a, row_t b, row_t c);
    return {(a & b | c & (a | b)) << 1, a ^ b ^ c};
  endfunction

  function automatic sum_t add5(sum_t a, sum_t b, row_t c);
    sum_t three = add3(a[0], a[1], c);
    sum_t four = add3(three[0], three[1], b[0]);
    return add3(four[0], four[1], b[1]);
  endfunction

  // Inverting a row adds φ - 1 to its negative. The four that are inverted add 2φ mod p in all, so
  // the sums start from p - 2φ, which is (φ - 1) + (φ - 4)·φ.
  localparam row_t Ones = row_t'({Half{1'b1}});
  localparam sum_t HighStart = {row_t'(0), Ones - row_t'(3)};

  sum_t low_q, high_q;

  always_ff @(posedge clk_i) begin
    if (enable_i) begin : accumulate
      automatic sum_t l = {row_t'(z_i[1][Half-1:0]), row_t'(z_i[0][Half-1:0])};
      automatic sum_t h = {row_t'(z_i[1][Half+:Half+2]), row_t'(z_i[0][Half+:Half+2])};
      automatic sum_t extra = last_i ? l : '0;
      automatic sum_t so_far = first_i ? HighStart : high_q;

      low_q <= add5(last_i ? h : l, first_i ? ~h & {2{Ones}} : low_q, first_i ? Ones : '0);
      high_q <= add5(
          first_i ? ~l & {2{Ones}} : h, add3(extra[0], extra[1], so_far[0]), so_far[1]
      );
    end
  end

  // The top two bits below φ² are added too. That leaves one row below φ² and the other below φ²/4,
  // and the spills are below 20φ + 10. So the total is below 2p, and no carry is dropped.
  always_ff @(posedge clk_i) begin
    {a_o, b_o} <= '0;
    if (fold_i) begin : fold
      automatic logic [SpillBits+1:0] top = high_q[0][Half-2+:SpillBits+2]
          + high_q[1][Half-2+:SpillBits+2];
      automatic logic [SpillBits+2:0] both = {1'b0, high_q[0][Half-2+:SpillBits+2]}
          + {1'b0, high_q[1][Half-2+:SpillBits+2]} + {1'b0, low_q[0][Half+:SpillBits], 2'b00}
          + {1'b0, low_q[1][Half+:SpillBits], 2'b00};
      automatic logic [2*Half-1:0] u = {top[1:0], high_q[0][Half-3:0], low_q[0][Half-1:0]};
      automatic logic [2*Half-1:0] v = {2'b00, high_q[1][Half-3:0], low_q[1][Half-1:0]};
      automatic logic [2*Half-1:0] spills = {Half'(both >> 2), Half'(top >> 2)};

      a_o <= {1'b0, u ^ v ^ spills};
      b_o <= {u & v | spills & (u | v), 1'b0};
    end
  end

endmodule
