// Turns a word into one instruction, or a paired word into two. A bad word becomes a fault before
// either half runs. The first instruction after a reset is the sweep that initialises the slots.
//
// Each Z has two slots. An arithmetic half writes the one not in use, so the second half of the
// word still reads the old Z1.
module eccop_decoder
  import eccop_isa_pkg::*, eccop_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         wipe_i,        // with the reset: sweep every slot, not just the Zs
    input  logic         flush_i,
    input  logic         valid_i,
    input  logic [31:0]  word_i,
    input  origin_t      origin_i,
    input  logic         past_end_i,
    input  logic         damaged_i,
    output logic         ready_o,
    output logic         valid_o,
    output instruction_t instruction_o,
    input  logic         ready_i
);

  instruction_t whole, halves[2], instruction;
  logic [1:0] arithmetic, resets, half_undefined, half_read_only, phase_q;
  logic whole_undefined, whole_read_only, paired, second_q;
  cause_e cause;

  eccop_word_decoder u_whole (
      .word_i, .instruction_o(whole), .undefined_o(whole_undefined), .read_only_o(whole_read_only)
  );

  for (genvar au = 0; au < 2; au++) begin : g_half
    eccop_half_decoder #(.Au(au)) u_half (
        .half_i(word_i[31-16*au-:16]), .phase_i(phase_q), .instruction_o(halves[au]),
        .arithmetic_o(arithmetic[au]), .reset_o(resets[au]), .undefined_o(half_undefined[au]),
        .read_only_o(half_read_only[au])
    );
  end

  assign paired  = word_i[31:28] < 4'h7;
  assign ready_o = ready_i && !(valid_i && paired && !second_q);

  always_comb begin
    if (past_end_i) cause = CauseProgramRange;
    else if (damaged_i) cause = CauseProgramParity;
    else if (|resets) cause = CauseNone;
    else if (paired ? |half_undefined : whole_undefined) cause = CauseUndefined;
    else if (paired ? |half_read_only : whole_read_only) cause = CauseReadOnly;
    else cause = CauseNone;

    instruction = paired ? halves[second_q] : whole;
    if (|resets) begin
      instruction = '0;
      instruction.kind = KindSweep;
      instruction.uop.op = OpReset;
      instruction.uop.writes = 1'b1;
      instruction.uop.d = slot_t'(SlotZ);
    end
    instruction.uop.origin = origin_i;
    instruction.cause = cause;
  end

  always_ff @(posedge clk_i) begin
    if (ready_i) begin
      valid_o <= valid_i;
      instruction_o <= instruction;
      second_q <= !ready_o;
      if (second_q && !flush_i) phase_q <= phase_q ^ arithmetic;
    end
    if (flush_i) {valid_o, second_q} <= '0;
    if (rst_i) begin
      {valid_o, second_q, phase_q} <= 4'b1000;
      instruction_o <= '0;
      instruction_o.kind <= KindSweep;
      instruction_o.uop.op <= OpWipe;
      instruction_o.uop.writes <= 1'b1;
      instruction_o.uop.d <= wipe_i ? '0 : slot_t'(SlotZ);
    end
  end

endmodule
