// Issues micro-operations in order, each as soon as its operands and its lane are ready, and gives
// a finished product the slot that it needs. Keeps the first error; after it only the host is served.
//
// Whether the head issues is decided a clock ahead, for the head and for the one behind it.
module eccop_issue
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter int unsigned Lanes = 2
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             valid_i,
    input  uop_t             uop_i,
    output logic             ready_o,
    output action_t          action_o,
    output slot_t            slot_o[2],
    output logic [Lanes-1:0] lane_o,
    output logic             take_product_o,
    input  logic             product_ending_i,
    input  product_t         product_i,
    input  logic [      1:0] odd_modulus_i,
    input  logic             busy_i,
    input  logic             damaged_i,
    output logic             halted_o,
    output cause_e           cause_o,
    output origin_t          origin_o,
    output logic             idle_o
);

  // The scoreboard has a bit for each slot below the table, and one for the whole table.
  localparam int unsigned TableTag = SlotFold + 1;

  typedef logic [$clog2(TableTag+1)-1:0] tag_t;

  typedef struct packed {
    logic valid;
    logic multiplies;
    logic needs_odd;
    logic faults;
    tag_t d, a, b;
    uop_t uop;
  } entry_t;

  function automatic tag_t tag_of(slot_t slot);
    return slot >= slot_t'(SlotTable) ? tag_t'(TableTag) : tag_t'(slot);
  endfunction

  entry_t incoming, next_q, head_q;
  logic go_q;  // the head leaves in this clock
  logic runs;  // and is carried out
  logic even_modulus, quiet_q, multiplied_q;
  logic [2**$bits(tag_t)-1:0] pending;
  logic [1:0] lane_free;  // for each AU

  assign incoming = '{
          valid: 1'b1,
          multiplies: uop_i.op inside {OpMul, OpMulLow, OpMulHigh, OpMulFold},
          needs_odd: uop_i.op == OpMul,
          faults: uop_i.op == OpFault,
          d: uop_i.writes ? tag_of(uop_i.d) : '0,
          a: tag_of(uop_i.a),
          b: tag_of(uop_i.b),
          uop: uop_i
      };

  // Whether the head, and the next, could issue in the next clock if nothing issues in this one.
  entry_t [1:0] waiting;
  logic [1:0] unblocked;

  assign waiting = {next_q, head_q};
  for (genvar i = 0; i < 2; i++) begin : g_waiting
    assign unblocked[i] = waiting[i].valid
        && !pending[waiting[i].a] && !pending[waiting[i].b] && !pending[waiting[i].d]
        && (!waiting[i].multiplies || lane_free[waiting[i].uop.au] && !multiplied_q)
        && (!waiting[i].uop.drain || quiet_q);
  end

  logic conflict;  // the head, by issuing now, holds up the next

  assign conflict = head_q.uop.writes
      && (head_q.d == next_q.a || head_q.d == next_q.b || head_q.d == next_q.d)
      || head_q.multiplies && next_q.multiplies || next_q.uop.drain;
  assign ready_o = go_q || !head_q.valid;

  always_ff @(posedge clk_i) begin
    if (ready_o) {head_q, next_q} <= {next_q, valid_i ? incoming : entry_t'(0)};
    go_q <= !product_ending_i && (ready_o ? unblocked[1] && !(go_q && conflict) : unblocked[0]);
    take_product_o <= product_ending_i;
    multiplied_q <= go_q && head_q.multiplies;
    quiet_q <= !go_q && !busy_i;
    if (rst_i) {head_q.valid, next_q.valid, go_q, take_product_o} <= '0;
  end

  assign even_modulus = head_q.needs_odd && !odd_modulus_i[head_q.uop.au];
  assign runs = go_q && (!halted_o || head_q.uop.host) && !even_modulus;
  assign idle_o = !head_q.valid && !next_q.valid && quiet_q;
  assign slot_o = '{head_q.uop.a, head_q.uop.b};

  always_comb begin
    action_o = '{
        op: runs ? head_q.uop.op : OpNone,
        au: head_q.uop.au,
        writes: runs && head_q.uop.writes && !head_q.multiplies,
        host: head_q.uop.host,
        d: head_q.uop.d,
        value: head_q.uop.value
    };
    if (take_product_o) begin
      action_o.op = OpAddMod;
      action_o.writes = 1'b1;
      {action_o.au, action_o.d} = product_i;
    end
  end

  // ---- A slot is pending from its writer's issue until its result can be forwarded. ----

  logic release_q;
  tag_t release_tag_q;

  always_ff @(posedge clk_i) begin
    release_q     <= action_o.writes;
    release_tag_q <= take_product_o ? tag_t'(product_i.d) : head_q.d;
  end

  for (genvar tag = 0; tag < $bits(pending); tag++) begin : g_tag
    if (tag > 0 && tag <= TableTag) begin : g_slot
      always_ff @(posedge clk_i) begin
        if (rst_i || release_q && release_tag_q == tag) pending[tag] <= 1'b0;
        else if (runs && head_q.d == tag) pending[tag] <= 1'b1;
      end
    end else begin : g_none
      assign pending[tag] = 1'b0;
    end
  end

  eccop_lane_keeper #(.Lanes(Lanes)) u_lanes (
      .clk_i, .rst_i, .start_i(runs && head_q.multiplies), .au_i(head_q.uop.au),
      .digits_i(digit_count_t'(head_q.uop.value)), .lane_o, .free_o(lane_free)
  );

  // ---- Errors. Damaged data spoils everything, so it replaces an earlier cause. ----

  always_ff @(posedge clk_i) begin
    if (go_q && !halted_o && (head_q.faults || even_modulus)) begin
      halted_o <= 1'b1;
      cause_o  <= head_q.faults ? cause_e'(head_q.uop.value[$bits(cause_e)-1:0]) : CauseEvenModulus;
      origin_o <= head_q.uop.origin;
    end
    if (damaged_i || rst_i) begin
      halted_o <= !rst_i;
      cause_o  <= rst_i ? CauseNone : CauseDataParity;
      origin_o <= '0;
    end
  end

endmodule
