// Turns a word into one instruction, or a paired word into two. A bad word becomes a fault before
// either half runs.
//
// Each Z has two slots. An arithmetic half writes the one not in use, so the second half of the
// word still reads the old Z1.
module eccop_decoder
  import eccop_isa_pkg::*, eccop_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         flush_i,
    input  logic         valid_i,
    input  fetched_t     word_i,
    output logic         ready_o,
    output logic         valid_o,
    output instruction_t instruction_o,
    input  logic         ready_i
);

  instruction_t whole, halves[2], instruction;
  logic [1:0] arithmetic, phase_q;
  logic second_q;

  eccop_word_decoder u_whole (
      .word_i(word_i.bits), .name_i(word_i.name), .sweep_i(word_i.sweep), .instruction_o(whole)
  );

  for (genvar au = 0; au < 2; au++) begin : g_half
    eccop_half_decoder #(.Au(au)) u_half (
        .half_i(word_i.bits[31-16*au-:16]), .name_i(word_i.halves[au]), .phase_i(phase_q),
        .instruction_o(halves[au]), .arithmetic_o(arithmetic[au])
    );
  end

  assign ready_o = ready_i && !(valid_i && word_i.paired && !second_q);

  always_comb begin
    instruction = word_i.paired ? halves[second_q] : whole;
    if (word_i.paired) instruction.faults = halves[0].faults | halves[1].faults;
    instruction.faults[CauseProgramRange] = word_i.past_end;
    instruction.faults[CauseProgramParity] = word_i.damaged;
    instruction.uop.origin = word_i.origin;
  end

  always_ff @(posedge clk_i) begin
    if (ready_i) begin
      valid_o <= valid_i;
      instruction_o <= instruction;
      second_q <= !ready_o;
      if (second_q && !flush_i) phase_q <= phase_q ^ arithmetic;
    end
    if (flush_i || rst_i) {valid_o, second_q} <= '0;
    if (rst_i) phase_q <= '0;
  end

endmodule
