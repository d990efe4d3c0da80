// The parity of a wide value, a clock later. Bits is a multiple of 32.
module eccop_parity #(
    parameter int unsigned Bits = 288
) (
    input  logic            clk_i,
    input  logic [Bits-1:0] data_i,
    output logic            parity_o
);

  logic [Bits/32-1:0] words_q;

  always_ff @(posedge clk_i) begin
    for (int k = 0; k < Bits / 32; k++) words_q[k] <= ^data_i[32*k+:32];
  end

  assign parity_o = ^words_q;

endmodule
