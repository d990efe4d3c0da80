// A field processor: one job's points, from their basis change to the x of the sum. It is an
// accumulator, with an adder and a rotating squarer, beside a multiplier. microcode/ drives it.
module eccop_koblitz_processor
  import eccop_isa_pkg::*, eccop_koblitz_rom_pkg::*, eccop_koblitz_pkg::*;
#(
    parameter int unsigned Digit = 11
) (
    input  logic     clk_i,
    input  logic     rst_i,
    output logic     idle_o,
    input  logic     chosen_i,   // `feed_i` is for this processor
    input  feed_t    feed_i,
    input  columns_t columns_i,
    output report_t  report_o,
    input  logic     shift_i     // once for each bit of x; when it falls, the job is over
);

  instruction_t step, next;
  ram_address_t address, row;
  column_t column;
  logic [1:0] term, form;
  logic valid, loaded, reading, row_valid, complete, more, free, ready;
  logic advance_q, jump_q, clear_q, shifted_q, done_q, zero_q, trace_q;

  // ---- Control. ----

  function automatic logic must_wait(logic take, logic start, control_e control);
    return take && !ready || start && !free || control == ControlRead && !loaded
        || control == ControlIfColumn && !complete || control == ControlFinish;
  endfunction

  function automatic logic will_jump(control_e control);
    unique case (control)
      ControlJump, ControlCall, ControlReturn: return 1'b1;
      ControlIfZero: return zero_q;
      ControlIfNonzero: return !zero_q;
      ControlIfTraceZero: return !trace_q;
      ControlIfInfinity: return form == 2'(KoblitzFormInfinity);
      ControlIfAffine: return form == 2'(KoblitzFormAffine);
      ControlIfEven: return form == 2'(KoblitzFormCompressedEven);
      ControlIfColumn: return complete && more;
      ControlRead: return loaded;
      default: return 1'b0;
    endcase
  endfunction

  // A stall or a jump reaches hundreds of flip-flops, so both are decided a clock ahead.
  always_ff @(posedge clk_i) begin
    advance_q <= advance_q ? !must_wait(next.take, next.start, next.control)
                           : !must_wait(step.take, step.start, step.control);
    jump_q <= !jump_q && !clear_q && will_jump(advance_q ? next.control : step.control);
  end

  // Even a refused job waits for its columns, which would otherwise reach the next one.
  always_ff @(posedge clk_i) begin
    done_q <= step.control == ControlFinish && complete && !rst_i;
    shifted_q <= shift_i;
    clear_q <= rst_i || shifted_q && !shift_i;
  end

  eccop_koblitz_sequencer u_sequencer (
      .clk_i, .restart_i(clear_q), .advance_i(advance_q), .jump_i(jump_q),
      .column_i(column), .pause_i(reading), .row_valid_i(row_valid), .row_i(row),
      .address_o(address), .next_o(next), .valid_o(valid), .step_o(step)
  );

  eccop_koblitz_inbox u_inbox (
      .clk_i, .clear_i(clear_q), .chosen_i, .feed_i, .idle_o, .loaded_o(loaded),
      .read_i(step.control == ControlRead && advance_q), .reading_o(reading),
      .row_valid_o(row_valid), .row_o(row), .term_o(term), .form_o(form)
  );

  eccop_koblitz_stack u_stack (
      .clk_i, .clear_i(clear_q), .open_i(chosen_i && feed_i.header), .columns_i,
      .complete_o(complete), .more_o(more), .pop_i(step.control == ControlIfColumn && advance_q),
      .column_o(column)
  );

  // ---- Arithmetic. A result is stored, held or multiplied in the clock after it is computed. ----

  function automatic element_t squared(element_t value, logic [3:0] times);
    squared = value;
    for (int b = 0; b < $bits(times); b++) if (times[b]) squared = rotate_left(squared, 1 << b);
  endfunction

  element_t operand, product, accumulator_q, factor_q;
  logic [$clog2(Slots)-1:0] slot_q;
  logic write_q, hold_q;

  always_ff @(posedge clk_i) begin
    if (valid && advance_q || shift_i) begin
      accumulator_q <= squared(
          (step.clear ? '0 : accumulator_q) ^ operand ^ (step.take ? product : '0), step.squarings
      );
    end
    slot_q <= step.destination;
    write_q <= advance_q;
    hold_q <= advance_q && step.hold;
    if (hold_q) factor_q <= accumulator_q;
    zero_q <= accumulator_q == '0;
    trace_q <= ^accumulator_q;
  end

  eccop_koblitz_store u_store (
      .clk_i, .write_i(write_q), .slot_i(slot_q), .data_i(accumulator_q), .read_i(advance_q),
      .address_i(address), .data_o(operand)
  );

  eccop_koblitz_multiplier #(.Digit(Digit)) u_multiplier (
      .clk_i, .rst_i(clear_q), .free_o(free), .start_i(advance_q && step.start), .a_i(factor_q),
      .b_i(accumulator_q), .ready_o(ready), .product_o(product), .take_i(advance_q && step.take)
  );

  assign report_o = '{
          done: done_q, outcome: step.target[1:0], term: term, x_bit: accumulator_q[KoblitzBits-1]
      };

  logic unused;
  assign unused = ^{step.source, step.frobenius, step.target, next};

endmodule
