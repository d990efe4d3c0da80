// The micro-operation queue gives its entries back whole and in order, for a writer that stops
// within Slack pushes of `room_o` falling. The solver chooses which entry is followed.
module queue_properties #(
    parameter int unsigned Bits  = 2,
    parameter int unsigned Depth = 32,
    parameter int unsigned Slack = 4
) (
    input logic            clk_i, reset_i, push_i, pop_i, follow_i,
    input logic [Bits-1:0] data_i
);

  typedef logic [$clog2(Depth)-1:0] index_t;

  logic rst_i, room_o, valid_o, popped;
  logic [Bits-1:0] data_o, followed_q;
  logic started_q = 1'b0;

  assign rst_i = reset_i || !started_q;
  assign popped = pop_i && valid_o;

  eccop_queue #(.Bits(Bits), .Depth(Depth), .Slack(Slack)) u_queue (.*);

  logic [$clog2(Depth):0] held_q, ahead_q, late_q;
  logic following_q;

  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    held_q <= held_q + push_i - popped;
    late_q <= room_o ? '0 : late_q + push_i;
    if (following_q) {following_q, ahead_q} <= {ahead_q != 0 || !popped, ahead_q - popped};
    else {following_q, ahead_q, followed_q} <= {push_i && follow_i, held_q - popped, data_i};
    if (rst_i) {held_q, late_q, following_q} <= '0;
  end

  always_comb begin
    if (started_q) begin
      if (!room_o && late_q == Slack) assume (!push_i);

      assert (held_q < Depth && valid_o == (held_q != 0));
      if (following_q && ahead_q == 0) assert (valid_o && data_o == followed_q);

      // For the induction.
      assert (u_queue.count_q == held_q && index_t'(u_queue.tail_q - u_queue.head_q) == held_q);
      assert (late_q <= Slack && held_q + Slack + 1 < Depth + (room_o ? 0 : late_q + 1));
      if (following_q) begin
        assert (ahead_q < held_q);
        assert (u_queue.memory[index_t'(u_queue.head_q + ahead_q)] == followed_q);
      end
    end
  end

  (* keep *) logic cover_full, cover_delivery;

  assign cover_full = started_q && held_q == Depth - 1;
  assign cover_delivery = started_q && following_q && ahead_q == 0 && popped && push_i;

endmodule
