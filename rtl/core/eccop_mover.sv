// The results that need no arithmetic: a choice of a or b, a with some words replaced, a plain
// product, or a slot's initial value. Also takes one word out of a, for a bit test or the host.
// The operation is announced in clock 0, its operands come in clock 1, and the outputs in clock 2.
module eccop_mover
  import eccop_pkg::*;
#(
    parameter int unsigned Width = 288
) (
    input  logic             clk_i,
    input  logic             rst_i,
    // Clock 0.
    input  op_e              op_i,
    input  logic [      9:0] value_i,
    input  slot_t            d_i,
    // Clock 1.
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    input  logic [Width-1:0] product_i,  // 0 unless a plain product waits
    input  logic [     31:0] fill_i,
    // Clock 2.
    input  logic             choose_b_i,
    output logic [Width-1:0] result_o,
    output logic [     31:0] word_o
);

  localparam int unsigned Words = Width / 32;

  logic [MaxWords-1:0][31:0] a_words;
  logic [Width-1:0] first, first_q, b_q;
  logic from_product_q, one_q, insert_q, clear_q;
  word_index_t word_index_q;

  for (genvar k = 0; k < Words; k++) begin : g_word
    logic [31:0] buffer_q;
    logic fill_q, filled_q;

    always_ff @(posedge clk_i) begin
      fill_q <= op_i == OpFill && word_index_t'(value_i) == k;
      if (clear_q) {filled_q, buffer_q} <= '0;
      else if (fill_q) {filled_q, buffer_q} <= {1'b1, fill_i};
    end

    assign first[32*k+:32] = insert_q && filled_q ? buffer_q : a_i[32*k+:32];
  end

  assign a_words = $bits(a_words)'(a_i);

  always_ff @(posedge clk_i) begin
    from_product_q <= op_i inside {OpProduct, OpWipe, OpReset};
    one_q          <= op_i == OpWipe && d_i == 1;
    insert_q       <= op_i == OpInsert;
    clear_q        <= op_i == OpInsert || rst_i;
    word_index_q   <= value_i[9:5];

    first_q        <= from_product_q ? product_i | Width'(one_q) : first;
    b_q            <= b_i;
    word_o         <= a_words[word_index_q];
  end

  assign result_o = choose_b_i ? b_q : first_q;

endmodule
