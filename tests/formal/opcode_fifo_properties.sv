// The opcode FIFO gives its words back whole and in order, whatever the order of the two clocks'
// edges. It starts as its resets leave it. The solver chooses which word is followed.
module opcode_fifo_properties
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter int unsigned Bits = 32  // of each word that are compared
) (
    input logic        bus_clk_i, core_clk_i, push_i, pop_i, follow_i,
    input logic [31:0] word_i
);

  fifo_count_t pushed_o, popped_o;
  logic [31:0] word_o;
  logic valid_o;

  eccop_opcode_fifo u_fifo (.bus_rst_i(1'b0), .core_rst_i(1'b0), .*);

  function automatic fifo_count_t from_gray(fifo_count_t code);
    for (int i = $bits(code) - 2; i >= 0; i--) code[i] ^= code[i+1];
    return code;
  endfunction

  fifo_count_t pushes_q, pops_q, number_q, last_code_q;
  logic [Bits-1:0] followed_q;
  logic chosen_q, delivered_q, following;

  assign following = chosen_q && !delivered_q;

  always_ff @(posedge bus_clk_i) begin
    pushes_q <= pushes_q + push_i;
    last_code_q <= u_fifo.pushed_gray_q;
    if (!chosen_q) {chosen_q, number_q, followed_q} <= {push_i && follow_i, pushes_q, Bits'(word_i)};
  end

  always_ff @(posedge core_clk_i) begin
    pops_q <= pops_q + pop_i;
    if (following && pop_i && pops_q == number_q) delivered_q <= 1'b1;
  end

  // The words held, those that each stage of the synchroniser knows of, and those before ours.
  fifo_count_t held, first, second, ahead, changed;

  assign held = pushes_q - pops_q;
  assign first = from_gray(u_fifo.u_pushed.first_q) - pops_q;
  assign second = from_gray(u_fifo.u_pushed.second_q) - pops_q;
  assign ahead = number_q - pops_q;
  assign changed = last_code_q ^ u_fifo.pushed_gray_q;

  // The core's clocks, up to three, for which the oldest word has waited.
  logic [1:0] waited_q;

  always_ff @(posedge core_clk_i) waited_q <= held == 0 || pop_i ? '0 : waited_q + (waited_q != 3);

  always_comb begin
    if (held == FifoWords) assume (!push_i);
    if (!valid_o) assume (!pop_i);

    assert (pushed_o == pushes_q && popped_o == pops_q);
    if (valid_o) assert (held != 0);
    if (waited_q == 3) assert (valid_o);
    if (following && ahead == 0 && valid_o) assert (Bits'(word_o) == followed_q);

    // The count that crosses changes by one bit at most, so a late bit gives the old or the new.
    assert ((changed & changed - 1'b1) == 0);

    // For the induction.
    assert (from_gray(u_fifo.pushed_gray_q) == pushes_q);
    assert (valid_o <= second && second <= first && first <= held && held <= FifoWords);
    assert ((waited_q < 1 || first != 0) && (waited_q < 2 || second != 0));
    if (following) begin
      assert (ahead < held);
      assert (Bits'(u_fifo.memory[number_q[$clog2(FifoWords)-1:0]]) == followed_q);
    end
  end

  (* keep *) logic cover_delivery, cover_lag;

  assign cover_delivery = delivered_q && followed_q != 0;
  assign cover_lag = held > first && first > second && second > 0;

endmodule
