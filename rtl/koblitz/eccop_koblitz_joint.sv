// Lines up the zeros of three tau-adic non-adjacent forms, in a window of four columns.
// It empties the highest column when that fills no other, with tau^2 + 1 = tau - 1 and
// tau^3 + 1 = -tau - 1. Digits enter with `shift_i`, and `rewrite_i` comes in the next clock.
module eccop_koblitz_joint
  import eccop_isa_pkg::*, eccop_koblitz_pkg::*;
(
    input  logic                      clk_i,
    input  logic                      shift_i,
    input  logic                      rewrite_i,
    input  digit_t [KoblitzTerms-1:0] digits_i,
    output digit_t [KoblitzTerms-1:0] digits_o    // the lowest column
);

  digit_t [3:0][KoblitzTerms-1:0] window_q, shifted;
  logic [KoblitzTerms-1:0] near_q, far_q, empty_q;  // a row is t0t?, t00t, or starts with 0

  assign shifted = {digits_i, window_q[3:1]};

  // Below a fresh digit that is not 0 stands a 0, since a rewrite only ever empties the top.
  always_ff @(posedge clk_i) begin
    if (shift_i) window_q <= shifted;
    for (int row = 0; row < KoblitzTerms; row++) begin
      digit_t top, minus;
      top = shifted[3][row];
      empty_q[row] <= !top[0];
      near_q[row] <= top[0] && shifted[1][row] == top && shifted[2] != '0;
      far_q[row] <= top[0] && shifted[1][row] == 0 && shifted[0][row] == top && shifted[1] != '0;

      top = window_q[3][row];
      minus = {!top[1], 1'b1};
      if (rewrite_i && (near_q | far_q | empty_q) == '1) begin
        window_q[3][row] <= '0;
        if (near_q[row]) {window_q[2][row], window_q[1][row]} <= {top, minus};
        if (far_q[row]) {window_q[1][row], window_q[0][row]} <= {minus, minus};
      end
    end
  end

  assign digits_o = window_q[0];

endmodule
