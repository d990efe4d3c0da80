// What a whole word asks for. Combinational.
module eccop_word_decoder
  import eccop_isa_pkg::*, eccop_pkg::*;
(
    input  logic [31:0]  word_i,
    output instruction_t instruction_o,
    output logic         undefined_o,
    output logic         read_only_o
);

  word_e name;
  kind_e kind;
  index_e index;
  uop_t uop;
  expression_t expression;

  assign name = decode_word(word_i);
  assign undefined_o = name == WordUndefined || name == WordRepeat && field_immediate(word_i) == 0;
  assign read_only_o = uop.writes && name != WordPut && field_d(word_i) <= 1;
  assign instruction_o = '{
          kind: kind, uop: uop, index: index, cause: CauseNone, expression: expression
      };

  always_comb begin
    kind = KindSimple;
    index = IndexNone;

    // A field that a word lacks is zero, which names r0. The exceptions are overridden below.
    uop = '0;
    uop.au = field_au(word_i);
    uop.d = slot_t'(field_d(word_i));
    uop.a = slot_t'(field_a(word_i));
    uop.b = slot_t'(field_b(word_i));
    uop.value = field_immediate(word_i);
    uop.writes = 1'b1;

    expression = '0;
    expression.source = field_source(word_i);
    expression.source2 = field_source2(word_i);
    expression.immediate = field_immediate(word_i);

    unique case (name)
      WordMulm:  uop.op = OpMul;
      WordAddm:  uop.op = OpAddMod;
      WordSubm:  uop.op = OpSubMod;
      WordAddw:  uop.op = OpAdd;
      WordSubw:  uop.op = OpSub;
      WordMullo: {kind, uop.op} = {KindPlain, OpMulLow};
      WordMulhi: {kind, uop.op} = {KindPlain, OpMulHigh};
      WordSelect: {uop.op, uop.value} = {OpSelect, count_t'(field_condition(word_i))};
      WordEqual: {uop.op, uop.writes} = {OpEqual, 1'b0};
      WordLess:  {uop.op, uop.writes} = {OpLess, 1'b0};
      WordLogic: begin
        {uop.op, uop.writes} = {OpLogic, 1'b0};
        {uop.a, uop.b} = '0;
        uop.value = {field_truth(word_i), field_fa(word_i), field_fb(word_i)};
      end
      WordBit: begin
        {uop.op, uop.writes, index} = {OpBit, 1'b0, IndexBit};
        expression.source = field_index(word_i);
        expression.immediate = count_t'(field_nudge(word_i));
      end
      WordPick: begin
        {uop.op, index} = {OpPick, IndexRead};
        uop.value = count_t'({field_bits(word_i), field_entry(word_i)});
        expression.source = field_index(word_i);
        expression.immediate = count_t'(field_entry(word_i));
      end
      WordPut: begin
        {uop.op, index} = {OpAdd, IndexWrite};
        uop.b = '0;
        expression.immediate = count_t'(field_offset(word_i));
      end
      WordRandom: kind = KindRandom;
      WordSeed: kind = KindSeed;
      WordModulus: kind = KindModulus;
      WordWipe: {kind, uop.op} = {KindSweep, OpWipe};
      WordSet: kind = KindCount;
      WordSum: {kind, expression.two_sources} = {KindCount, 1'b1};
      WordDifference: {kind, expression.two_sources, expression.subtract} = {KindCount, 2'b11};
      WordLength: kind = KindLength;
      WordCall: kind = KindCall;
      WordReturn: kind = KindReturn;
      WordRepeat: {kind, expression.source} = {KindLoop, 4'(SourceZero)};
      WordLoop: {kind, expression.immediate} = {KindLoop, count_t'(0)};
      WordNext: kind = KindNext;
      default: ;
    endcase

    if (!(kind inside {KindSimple, KindPlain, KindRandom, KindSweep})) uop.writes = 1'b0;
  end

endmodule
