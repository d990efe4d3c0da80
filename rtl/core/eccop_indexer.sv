// Completes a step's micro-operation with a counter's value: the table slot that it names, or the
// register and bit. A step with a fault gives OpFault instead. Takes two clocks.
module eccop_indexer
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter int unsigned Width = 288
) (
    input  logic    clk_i,
    input  logic    rst_i,
    input  logic    step_i,
    input  logic    emits_i,
    input  uop_t    uop_i,
    input  index_t  index_i,
    input  count_t  value_i,
    input  faults_t faults_i,
    output logic    valid_o,
    output uop_t    uop_o,
    output logic    idle_o
);

  logic step_q, emits_q, faulty_q, past_table_q, past_a_q, past_b_q;
  uop_t uop_q, uop;
  index_t index_q;
  cause_e cause_q;
  slot_t entry_q;
  count_t bit_of_a_q, bit_of_b_q;

  always_ff @(posedge clk_i) begin
    {step_q, emits_q, uop_q, index_q} <= {step_i && !rst_i, emits_i, uop_i, index_i};
    entry_q <= slot_t'(SlotTable) + slot_t'(value_i);
    past_table_q <= (index_i.entry_a || index_i.entry_d) && value_i >= count_t'(TableEntries);
    past_a_q <= value_i >= count_t'(Width);
    past_b_q <= value_i >= count_t'(2 * Width);
    bit_of_a_q <= value_i;
    bit_of_b_q <= value_i - count_t'(Width);

    // The lowest code wins, but the bits of a word past the end mean nothing.
    faulty_q <= |faults_i;
    cause_q <= CauseTableRange;
    for (int code = $high(faults_i); code >= $low(faults_i); code--) begin
      if (faults_i[code]) cause_q <= cause_e'(code);
    end
    if (faults_i[CauseProgramRange]) cause_q <= CauseProgramRange;
  end

  always_comb begin
    uop = uop_q;
    if (index_q.entry_a) uop.a = entry_q;
    if (index_q.entry_d) uop.d = entry_q;
    if (index_q.bit_of_a) begin
      uop.a = past_b_q ? '0 : past_a_q ? uop_q.b : uop_q.a;
      uop.b = '0;
      uop.value = past_a_q ? bit_of_b_q : bit_of_a_q;
    end

    if (!uop.origin.in_program || cause_q == CauseProgramRange) uop.origin.address = '0;
    if (faulty_q || past_table_q) begin
      {uop.op, uop.writes} = {OpFault, 1'b0};
      uop.value[$bits(cause_e)-1:0] = cause_q;
    end
  end

  always_ff @(posedge clk_i) begin
    valid_o <= step_q && (emits_q || faulty_q) && !rst_i;
    uop_o   <= uop;
  end

  assign idle_o = !step_q && !valid_o;

endmodule
