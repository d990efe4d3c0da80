// An AU's modulus M and the two constants that its products need. Loading M starts the derivation
// of -1/M mod 2^51, a bit each clock. The fold constant is a product, so it is loaded afterwards.
module eccop_modulus
  import eccop_pkg::*;
#(
    parameter int unsigned Width = 288
) (
    input  logic                 clk_i,
    input  logic                 clear_i,
    input  logic                 load_i,
    input  logic                 load_fold_i,
    input  logic [    Width-1:0] value_i,
    output logic [    Width-1:0] modulus_o,
    output logic [ExactBits-1:0] inverse_o,
    output logic [    Width-1:0] fold_o,
    output logic                 busy_o
);

  logic [$clog2(ExactBits)-1:0] left_q;
  logic [ExactBits-1:0] rest_q;  // (1 + M · the inverse's bits so far) / 2^(their number)

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      modulus_o <= value_i;
      rest_q    <= 1;
      left_q    <= $bits(left_q)'(ExactBits - 1);
      busy_o    <= 1'b1;
    end else if (busy_o) begin
      inverse_o <= {rest_q[0], inverse_o[ExactBits-1:1]};
      rest_q    <= (rest_q + (rest_q[0] ? modulus_o[ExactBits-1:0] : '0)) >> 1;
      left_q    <= left_q - 1'b1;
      busy_o    <= left_q != 0;
    end
    if (load_fold_i) fold_o <= value_i;
    if (clear_i) {modulus_o, inverse_o, fold_o, rest_q, busy_o} <= '0;
  end

endmodule
