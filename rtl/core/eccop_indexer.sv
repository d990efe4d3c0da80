// Completes a micro-operation with a counter's value, a clock later: the table slot that it names, or
// the register and bit. An entry out of range, or an earlier cause, turns it into a fault.
module eccop_indexer
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter int unsigned Width = 288
) (
    input  logic   clk_i,
    input  logic   rst_i,
    input  logic   valid_i,
    input  uop_t   uop_i,
    input  index_e index_i,
    input  count_t value_i,
    input  cause_e cause_i,
    output logic   valid_o,
    output uop_t   uop_o
);

  uop_t uop;
  slot_t entry;
  logic out_of_range;

  assign entry = slot_t'(SlotTable) + slot_t'(value_i);
  assign out_of_range = index_i inside {IndexRead, IndexWrite} && value_i >= count_t'(TableEntries);

  always_comb begin
    uop = uop_i;
    unique case (index_i)
      IndexNone:  ;
      IndexRead:  uop.a = entry;
      IndexWrite: uop.d = entry;
      IndexBit: begin
        uop.value = value_i;
        if (value_i >= count_t'(Width)) {uop.a, uop.value} = {uop_i.b, value_i - count_t'(Width)};
        if (value_i >= count_t'(2 * Width)) uop.a = '0;
        uop.b = '0;
      end
    endcase

    if (cause_i != CauseNone || out_of_range) begin
      {uop.op, uop.writes} = {OpFault, 1'b0};
      uop.value[$bits(cause_e)-1:0] = cause_i != CauseNone ? cause_i : CauseTableRange;
    end
  end

  always_ff @(posedge clk_i) {valid_o, uop_o} <= {valid_i && !rst_i, uop};

endmodule
