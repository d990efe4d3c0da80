// Carries out one micro-operation a clock, with no stalls: eccop_issue has seen to the hazards.
//
//   issue     the register file gets the slots
//   read      the operands are chosen: from the RAM, a newer result or the multiplier; a product
//             leaves for its lane
//   execute   the adder's blocks add; a modulus or a seed leaves for its unit
//   resolve   carries and flags are settled, and one candidate is chosen
//   write     the carries are added, and the result is written and forwarded
//
// A finished product comes back through the issue stage as a modular sum of its two parts.
module eccop_datapath
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter int unsigned Width = 288,
    parameter int unsigned Lanes = 2,
    parameter int unsigned Curve448 = 0
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             valid_i,
    input  action_t          action_i,
    input  slot_t            slot_i[2],
    input  logic [Lanes-1:0] lane_i,            // the lane that starts, if any
    input  logic             take_product_i,
    output logic             product_ending_o,  // so `take_product_i` must be set next clock
    output product_t         product_o,
    output logic [      1:0] odd_modulus_o,
    output logic             busy_o,
    output logic             damaged_o,
    input  logic [     31:0] host_word_i,
    output logic             host_word_valid_o,
    output logic [     31:0] host_word_o
);

  localparam int unsigned Bits = Width + GuardBits;

  action_t read_q, execute_q, resolve_q;
  logic [Lanes-1:0] start_q;
  logic read_subtract_q, subtract_q, modular_q, bypass_q, written_q;
  logic [1:0] load_modulus_q, load_fold_q;
  logic clear_moduli_q, clear_generator_q, clear_plain_q, seed_q, draw_q;

  always_ff @(posedge clk_i) begin
    {read_q, execute_q, resolve_q} <= {action_i, read_q, execute_q};
    if (!valid_i) {read_q.op, read_q.writes} <= {OpNone, 1'b0};
    start_q <= lane_i;
    written_q <= resolve_q.op != OpNone;
    read_subtract_q <= action_i.op inside {OpSubMod, OpSub, OpEqual, OpLess};

    // Strobes that reach a whole operand are decoded a stage early.
    subtract_q <= read_subtract_q;
    modular_q <= read_q.op inside {OpAddMod, OpSubMod};
    load_modulus_q <= 2'(read_q.op == OpModulus) << read_q.au;
    load_fold_q <= 2'(read_q.op == OpKeepFold) << read_q.au;
    seed_q <= read_q.op == OpSeed;
    draw_q <= read_q.op == OpFill && !read_q.host;
    clear_moduli_q <= rst_i || read_q.op == OpReset;
    clear_generator_q <= rst_i || read_q.op == OpWipe;
    clear_plain_q <= rst_i || read_q.op == OpProduct;

    bypass_q <= !(execute_q.op inside {OpAddMod, OpSubMod, OpAdd, OpSub});

    if (rst_i) begin
      {read_q.op, execute_q.op, resolve_q.op} <= {3{OpNone}};
      {read_q.writes, execute_q.writes, resolve_q.writes, start_q} <= '0;
    end
  end

  logic [Bits-1:0] a, b, product[2], m_q;
  logic [Width-1:0] early[2], result, modulus[2], fold[2], plain, moved;
  logic [ExactBits-1:0] inverse[2];
  logic [31:0] random_word;
  logic [1:0] modulus_busy;
  logic multiplier_busy, generator_busy, equal, less, choose_b;

  // A wipe must be able to mend a damaged r0, which it names as its operands.
  eccop_operands #(.Width(Width)) u_operands (
      .clk_i, .rst_i, .slot_i, .check_i(valid_i && action_i.op != OpWipe), .take_product_i,
      .invert_b_i(read_subtract_q), .product_i(product), .early_o(early), .a_o(a), .b_o(b),
      .damaged_o, .will_write_i(resolve_q.writes), .write_slot_i(resolve_q.d), .result_i(result)
  );

  for (genvar au = 0; au < 2; au++) begin : g_au
    eccop_modulus #(.Width(Width)) u_modulus (
        .clk_i, .clear_i(clear_moduli_q), .load_i(load_modulus_q[au]),
        .load_fold_i(load_fold_q[au]), .value_i(a[Width-1:0]), .modulus_o(modulus[au]),
        .inverse_o(inverse[au]), .fold_o(fold[au]), .busy_o(modulus_busy[au])
    );

    assign odd_modulus_o[au] = modulus[au][0];
  end

  logic montgomery_ending;
  product_t montgomery_product;
  logic [Bits-1:0] montgomery[2];

  eccop_multiplier #(.Width(Width), .Lanes(Lanes)) u_multiplier (
      .clk_i, .rst_i, .start_i(start_q), .plain_i(read_q.op inside {OpMulLow, OpMulHigh}),
      .high_i(read_q.op == OpMulHigh), .digits_i(digit_count_t'(read_q.value)),
      .product_i({read_q.au, read_q.d}), .x_i(early[0]), .y_i(early[1]),
      .modulus_i(modulus), .inverse_i(inverse), .fold_i(fold),
      .ending_o(montgomery_ending), .product_o(montgomery_product),
      .a_o(montgomery[0]), .b_o(montgomery[1]),
      .clear_plain_i(clear_plain_q), .plain_o(plain), .busy_o(multiplier_busy)
  );

  localparam logic [Bits-1:0] P448 = (Bits'(1) << 2 * Half448) - (Bits'(1) << Half448) - Bits'(1);

  logic ending448, naming448, offer448, busy448;
  slot_t d448;
  logic [Bits-1:0] product448[2];

  if (Curve448 != 0) begin : g_curve448
    logic start448_q;
    logic [2*Half448:0] a448, b448;

    always_ff @(posedge clk_i) start448_q <= valid_i && action_i.op == OpMul448 && !rst_i;

    eccop_p448_multiplier #(.Half(Half448)) u_multiplier (
        .clk_i, .rst_i, .start_i(start448_q), .d_i(read_q.d), .x_i(early[0][2*Half448-1:0]),
        .y_i(early[1][2*Half448-1:0]), .ending_o(ending448), .naming_o(naming448), .d_o(d448),
        .offer_o(offer448), .a_o(a448), .b_o(b448), .busy_o(busy448)
    );

    assign product448 = '{Bits'(a448), Bits'(b448)};
  end else begin : g_no_curve448
    assign {ending448, naming448, offer448, busy448, d448, product448[0], product448[1]} = '0;
  end

  // The sequencer keeps the two kinds of product apart, and either multiplier gives 0 in between.
  assign product = '{montgomery[0] | product448[0], montgomery[1] | product448[1]};
  assign product_ending_o = montgomery_ending || ending448;
  assign product_o = naming448 ? '{au: 1'b0, d: d448} : montgomery_product;

  always_ff @(posedge clk_i) begin
    m_q <= read_subtract_q ? Bits'(modulus[read_q.au]) : ~Bits'(modulus[read_q.au]);
    if (offer448) m_q <= ~P448;
  end

  eccop_adder #(.Width(Width)) u_adder (
      .clk_i, .subtract_i(subtract_q), .modular_i(modular_q), .a_i(a), .b_i(b), .m_i(m_q),
      .equal_o(equal), .less_o(less), .bypass_i(bypass_q), .other_i(moved), .result_o(result)
  );

  eccop_generator u_generator (
      .clk_i, .clear_i(clear_generator_q), .seed_i(seed_q), .key_and_iv_i(a[SeedBits-1:0]),
      .next_i(draw_q), .word_o(random_word), .busy_o(generator_busy)
  );

  eccop_mover #(.Width(Width)) u_mover (
      .clk_i, .rst_i, .op_i(read_q.op), .value_i(read_q.value[9:0]), .d_i(read_q.d),
      .a_i(a[Width-1:0]), .b_i(b[Width-1:0]), .product_i(plain),
      .fill_i(draw_q ? random_word : host_word_i),
      .choose_b_i(choose_b), .result_o(moved), .word_o(host_word_o)
  );

  eccop_flags u_flags (
      .clk_i, .rst_i, .op_i(execute_q.op), .target_i(execute_q.d[$clog2(Flags)-1:0]),
      .value_i(execute_q.value), .equal_i(equal), .less_i(less), .word_i(host_word_o),
      .choose_b_o(choose_b)
  );

  assign host_word_valid_o = resolve_q.op == OpRead;
  assign busy_o = read_q.op != OpNone || execute_q.op != OpNone || resolve_q.op != OpNone
      || written_q || multiplier_busy || busy448 || |modulus_busy || generator_busy;

  logic unused;
  assign unused = ^{resolve_q.au, resolve_q.host, resolve_q.value};

endmodule
