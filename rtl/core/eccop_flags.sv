// The flags. An operation reads and writes them in one clock, so the next one sees the change.
module eccop_flags
  import eccop_isa_pkg::*, eccop_pkg::*;
(
    input  logic                     clk_i,
    input  logic                     rst_i,
    input  op_e                      op_i,
    input  logic [$clog2(Flags)-1:0] target_i,
    input  count_t                   value_i,
    input  logic                     equal_i,
    input  logic                     less_i,
    input  logic [             31:0] word_i,    // the word that holds OpBit's bit
    output logic                     flag_o,    // OpSelect's condition
    output logic                     match_o    // OpPick's
);

  logic [Flags-1:0] flags_q;
  logic [3:0] truth, fa, fb;
  logic [2:0] bits;
  logic [5:0] entry;

  assign {truth, fa, fb} = value_i;
  assign {bits, entry} = value_i[8:0];
  assign flag_o = flags_q[fb];
  assign match_o = ((flags_q[6:0] ^ 7'(entry)) & ~(7'h7F << bits)) == 0;

  logic write, flag;

  always_comb begin
    write = 1'b1;
    unique case (op_i)
      OpEqual: flag = equal_i;
      OpLess:  flag = less_i;
      OpLogic: flag = truth[{flags_q[fa], flags_q[fb]}];
      OpBit:   flag = word_i[value_i[4:0]];
      default: {write, flag} = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Flags; i++) if (write && target_i == $bits(target_i)'(i)) flags_q[i] <= flag;
    if (rst_i || op_i == OpWipe) flags_q <= '0;
  end

endmodule
