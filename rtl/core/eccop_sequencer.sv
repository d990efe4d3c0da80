// Runs the counters, calls and loops, and expands every other instruction into micro-operations, one
// a clock. It runs ahead of the arithmetic, so loops and calls cost nothing while products queue.
module eccop_sequencer
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter int unsigned Width = 288
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         valid_i,
    input  instruction_t instruction_i,
    output logic         ready_o,
    output logic         jump_o,
    output logic         to_program_o,
    output pc_t          target_o,
    input  logic         halted_i,
    output logic         stopped_o,      // by an error, here or further on
    input  logic         room_i,         // for four more micro-operations
    output logic         valid_o,
    output uop_t         uop_o,
    output logic         idle_o,
    output count_t       length_o,
    output count_t       r_bits_o
);

  kind_e kind;
  slot_t step_q, penultimate;  // counts an instruction's clocks
  logic first_q, last_q, last, steps, ends, seeded_q, zero, valid_length;
  digit_count_t digits;
  count_t value;
  cause_e flow_cause, cause;
  uop_t uop;

  assign kind = instruction_i.kind;
  assign last = last_q || kind inside {KindSimple, KindCall, KindReturn, KindNext};
  assign steps = valid_i && room_i && !jump_o && !stopped_o;
  assign ends = steps && last;
  assign ready_o = !valid_i || room_i && last;

  eccop_counters #(.Width(Width)) u_counters (
      .clk_i, .rst_i, .expression_i(instruction_i.expression),
      .value_o(value), .zero_o(zero), .valid_length_o(valid_length),
      .set_i(steps && last_q && kind == KindCount), .counter_i(instruction_i.uop.d[3:0]),
      .set_length_i(steps && last_q && kind == KindLength && valid_length),
      .length_o, .digits_o(digits), .r_bits_o
  );

  eccop_flow u_flow (
      .clk_i, .rst_i, .kind_i(kind), .origin_i(instruction_i.uop.origin),
      .immediate_i(instruction_i.uop.value), .count_i(value), .zero_count_i(zero),
      .cause_o(flow_cause), .run_i(ends), .jump_o, .to_program_o, .target_o
  );

  always_comb begin
    if (instruction_i.cause != CauseNone) cause = instruction_i.cause;
    else if (kind == KindRandom && !seeded_q) cause = CauseUnseeded;
    else if (kind == KindLength && last_q && !valid_length) cause = CauseLengthRange;
    else cause = last ? flow_cause : CauseNone;
  end

  // The micro-operation of this step, and the step before the last.
  always_comb begin
    uop = instruction_i.uop;
    penultimate = 1;
    unique case (kind)
      KindSimple: if (uop.op == OpMul) uop.value = count_t'(digits);
      KindPlain: begin
        penultimate = 0;
        uop.value  = count_t'(digits_of(Width) * (uop.op == OpMulHigh ? 2 : 1));
        uop.drain  = 1'b1;
        uop.writes = last_q;
        if (last_q) uop.op = OpProduct;
      end
      KindModulus: begin
        // The fold constant is 2^-34 mod M: the product of 1 and 1 over two digits.
        uop.op = first_q ? OpModulus : last_q ? OpKeepFold : OpMulFold;
        uop.drain = 1'b1;
        uop.writes = !first_q && !last_q;
        uop.d = slot_t'(SlotFold);
        if (!first_q) uop.a = last_q ? slot_t'(SlotFold) : 1;
        uop.b = 1;
        uop.value = 2;
      end
      KindSeed: begin
        penultimate = 0;
        uop.op = first_q ? OpSeed : OpNone;
        uop.drain = 1'b1;
      end
      KindRandom: begin
        penultimate = slot_t'(length_o[CounterBits-1:$clog2(RandomBits)]) - 1'b1;
        uop.op = last_q ? OpInsert : OpFill;
        uop.writes = last_q;
        uop.value = count_t'(step_q);
      end
      KindSweep: begin
        // Only the sweep after a reset starts at r0, and it goes on through the table.
        penultimate = uop.d == 0 ? slot_t'(Slots - 2) : slot_t'(SlotFold - 1) - uop.d;
        uop.drain = first_q;
        uop.d += step_q;
      end
      default: begin
        uop.op = OpNone;
        uop.drain = 1'b1;
        {uop.a, uop.b} = '0;
      end
    endcase
  end

  logic emits, valid_q;
  uop_t uop_q;
  index_e index_q;
  cause_e cause_q;

  assign emits = kind inside {KindSimple, KindPlain, KindModulus, KindSeed, KindRandom, KindSweep}
      || kind == KindLength && last_q;

  always_ff @(posedge clk_i) begin
    if (ready_o || jump_o || rst_i) {step_q, first_q, last_q} <= {slot_t'(0), 2'b10};
    else if (steps) {step_q, first_q, last_q} <= {step_q + 1'b1, 1'b0, step_q == penultimate};

    if (steps && kind == KindSeed) seeded_q <= 1'b1;
    if (steps && kind == KindSweep && instruction_i.uop.op == OpWipe) seeded_q <= 1'b0;

    valid_q <= steps && (emits || cause != CauseNone);
    {uop_q, index_q, cause_q} <= {uop, instruction_i.index, cause};
    stopped_o <= stopped_o || halted_i || steps && cause != CauseNone;
    if (rst_i) {valid_q, stopped_o} <= '0;
  end

  eccop_indexer #(.Width(Width)) u_indexer (
      .clk_i, .rst_i, .valid_i(valid_q), .uop_i(uop_q), .index_i(index_q), .value_i(value),
      .cause_i(cause_q), .valid_o, .uop_o
  );

  assign idle_o = !valid_i && !valid_q && !valid_o;

endmodule
