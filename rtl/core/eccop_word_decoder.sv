// What a whole word asks for. Combinational.
module eccop_word_decoder
  import eccop_isa_pkg::*, eccop_pkg::*;
(
    input  logic [31:0]  word_i,
    input  word_e        name_i,
    output instruction_t instruction_o
);

  kind_t kind;
  slot_t penultimate;
  index_e index;
  faults_t faults;
  uop_t uop;
  expression_t expression;
  logic has_d;

  assign has_d = name_i inside {
    WordMulm, WordAddm, WordSubm, WordAddw, WordSubw, WordMullo, WordMulhi, WordSelect, WordPick,
    WordRandom, WordWipe
  };
  assign instruction_o = '{
          kind: kind,
          penultimate: penultimate,
          uop: uop,
          index: index,
          faults: faults,
          expression: expression
      };

  always_comb begin
    kind = '0;
    penultimate = 0;
    index = IndexNone;

    // A field that a word lacks is zero, which names r0. The exceptions are overridden below.
    uop = '0;
    uop.au = field_au(word_i);
    uop.d = slot_t'(field_d(word_i));
    uop.a = slot_t'(field_a(word_i));
    uop.b = slot_t'(field_b(word_i));
    uop.value = field_immediate(word_i);
    uop.writes = has_d || name_i == WordPut;

    expression = '0;
    expression.source = field_source(word_i);
    expression.source2 = field_source2(word_i);
    expression.immediate = field_immediate(word_i);

    unique case (name_i)
      WordMulm: {kind.simple, uop.op} = {1'b1, OpMul};
      WordAddm: {kind.simple, uop.op} = {1'b1, OpAddMod};
      WordSubm: {kind.simple, uop.op} = {1'b1, OpSubMod};
      WordAddw: {kind.simple, uop.op} = {1'b1, OpAdd};
      WordSubw: {kind.simple, uop.op} = {1'b1, OpSub};
      WordMullo: {kind.plain, uop.op} = {1'b1, OpMulLow};
      WordMulhi: {kind.plain, uop.op} = {1'b1, OpMulHigh};
      WordEqual: {kind.simple, uop.op} = {1'b1, OpEqual};
      WordLess: {kind.simple, uop.op} = {1'b1, OpLess};
      WordSelect: begin
        {kind.simple, uop.op} = {1'b1, OpSelect};
        uop.value[3:0] = field_condition(word_i);
      end
      WordLogic: begin
        {kind.simple, uop.op} = {1'b1, OpLogic};
        {uop.a, uop.b} = '0;
        uop.value = {field_truth(word_i), field_fa(word_i), field_fb(word_i)};
      end
      WordBit: begin
        {kind.simple, uop.op, index} = {1'b1, OpBit, IndexBit};
        expression.source = field_index(word_i);
        expression.immediate = count_t'(field_nudge(word_i));
      end
      WordPick: begin
        {kind.simple, uop.op, index} = {1'b1, OpPick, IndexRead};
        uop.value[8:0] = {field_bits(word_i), field_entry(word_i)};
        expression.source = field_index(word_i);
        expression.immediate = count_t'(field_entry(word_i));
      end
      WordPut: begin
        {kind.simple, uop.op, index} = {1'b1, OpAdd, IndexWrite};
        uop.b = '0;
        expression.immediate = count_t'(field_offset(word_i));
      end
      WordRandom: kind.random = 1'b1;
      WordSeed: kind.seed = 1'b1;
      WordModulus: {kind.modulus, penultimate} = {1'b1, slot_t'(1)};
      WordWipe: begin
        {kind.sweep, uop.op} = {1'b1, OpWipe};
        penultimate = slot_t'(SlotFold - 1) - uop.d;
      end
      WordSet: kind.count = 1'b1;
      WordSum: {kind.count, expression.two_sources} = '1;
      WordDifference: {kind.count, expression.two_sources, expression.subtract} = '1;
      WordLength: {kind.length, penultimate} = {1'b1, slot_t'(2)};
      WordCall: kind.call = 1'b1;
      WordReturn: kind.leave = 1'b1;
      WordRepeat: {kind.loop, penultimate, expression.source} = {1'b1, slot_t'(1), 4'(SourceZero)};
      WordLoop: {kind.loop, penultimate, expression.immediate} = {1'b1, slot_t'(1), count_t'(0)};
      WordNext: kind.next = 1'b1;
      default: ;
    endcase

    faults = '0;
    faults[CauseUndefined] = name_i == WordUndefined || |(word_i & word_zero_bits(name_i))
        || name_i == WordRepeat && field_immediate(word_i) == 0
        || kind.count && field_counter(word_i) >= 4'(Counters);
    faults[CauseReadOnly] = has_d && field_d(word_i) <= 1;
  end

endmodule
