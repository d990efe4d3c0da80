// Gathers half of a double-width product from its digits, the lowest first. The low half is whole
// after digits_of(Width) digits, and the high half after twice as many.
module eccop_plain_product
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter int unsigned Width = 288
) (
    input  logic             clk_i,
    input  logic             clear_i,
    input  logic             valid_i,
    input  logic             high_i,
    input  digit_t           digit_i,
    output logic [Width-1:0] half_o
);

  localparam int unsigned Bits = digits_of(Width) * DigitBits;

  logic [Bits-1:0] digits_q;
  digit_t previous_q, aligned;

  // The high half starts inside a digit.
  assign aligned = high_i ? digit_t'({digit_i, previous_q} >> Width % DigitBits) : digit_i;
  assign half_o  = digits_q[Width-1:0];

  always_ff @(posedge clk_i) begin
    previous_q <= digit_i;
    if (clear_i) digits_q <= '0;
    else if (valid_i) digits_q <= {aligned, digits_q[Bits-1:DigitBits]};
  end

endmodule
