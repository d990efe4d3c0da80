// Calls and counted loops, on one stack. `cause_o` says at once whether the instruction may run; if
// it runs and jumps, `jump_o` is set in the next clock.
module eccop_flow
  import eccop_isa_pkg::*, eccop_pkg::*;
(
    input  logic    clk_i,
    input  logic    rst_i,
    input  kind_e   kind_i,
    input  origin_t origin_i,
    input  count_t  immediate_i,   // a call's address, or the words that an empty loop skips
    input  count_t  count_i,
    input  logic    zero_count_i,
    output cause_e  cause_o,
    input  logic    run_i,         // if `cause_o` is set, the core stops and the stack is lost
    output logic    jump_o,
    output logic    to_program_o,
    output pc_t     target_o
);

  typedef struct packed {
    logic   is_call;
    logic   is_loop;
    logic   in_program;
    pc_t    resume;
    count_t count;
  } frame_t;

  frame_t [StackDepth-1:0] stack_q;
  frame_t top, frame;
  logic call, enter, skip, push, again, pop, full;

  assign top = stack_q[0];
  assign full = stack_q[StackDepth-1].is_call || stack_q[StackDepth-1].is_loop;
  assign frame = '{
          is_call: call,
          is_loop: !call,
          in_program: origin_i.in_program,
          resume: pc_t'(origin_i.address) + 1'b1,
          count: count_i
      };

  assign call = kind_i == KindCall;
  assign enter = kind_i == KindLoop && !zero_count_i;
  assign skip = kind_i == KindLoop && zero_count_i;
  assign again = kind_i == KindNext && top.count != 1;
  assign push = call || enter;
  assign pop = kind_i == KindReturn || kind_i == KindNext && !again;

  always_comb begin
    if (kind_i == KindLoop && !origin_i.in_program || kind_i == KindReturn && !top.is_call
        || kind_i == KindNext && !top.is_loop) begin
      cause_o = CauseNesting;
    end else begin
      cause_o = push && full ? CauseStackOverflow : CauseNone;
    end
  end

  always_ff @(posedge clk_i) begin
    if (run_i && push) stack_q <= {stack_q[StackDepth-2:0], frame};
    if (run_i && pop) stack_q <= {frame_t'(0), stack_q[StackDepth-1:1]};
    if (run_i && again) stack_q[0].count <= top.count - 1'b1;

    jump_o <= run_i && (call || skip || again || kind_i == KindReturn);
    to_program_o <= kind_i != KindReturn || top.in_program;
    if (call) target_o <= pc_t'(immediate_i);
    else if (kind_i == KindLoop) target_o <= pc_t'(origin_i.address) + pc_t'(immediate_i) + 1'b1;
    else target_o <= top.resume;

    if (rst_i) begin
      jump_o <= 1'b0;
      for (int i = 0; i < StackDepth; i++) {stack_q[i].is_call, stack_q[i].is_loop} <= '0;
    end
  end

endmodule
