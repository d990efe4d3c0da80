// What one half of a paired word asks for. Combinational.
module eccop_half_decoder
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter bit Au = 1'b0
) (
    input  logic [15:0]  half_i,
    input  half_e        name_i,
    input  logic [ 1:0]  phase_i,        // the slot that holds each AU's Z before the word
    output instruction_t instruction_o,
    output logic         arithmetic_o    // the AU's Z moves to its other slot
);

  function automatic slot_t z_slot(logic au, logic phase);
    return slot_t'(SlotZ) | slot_t'({au, phase});
  endfunction

  // Z1 is numbered 1 and Z2 is numbered 2.
  function automatic slot_t operand(logic is_z, logic [3:0] number);
    return is_z ? z_slot(number[1], phase_i[number[1]]) : slot_t'(number);
  endfunction

  logic [3:0] v, w;
  logic bad_v, bad_w;

  assign {v, w} = {half_v(half_i), half_w(half_i)};
  assign bad_v = half_v_is_z(half_i) && !(v inside {1, 2});
  assign bad_w = half_w_is_z(half_i) && !(w inside {1, 2});

  assign arithmetic_o = name_i inside {HalfMontmul, HalfModadd, HalfModsub, HalfAdd};

  always_comb begin
    instruction_o = '0;
    instruction_o.faults[CauseUndefined] = name_i == HalfUndefined
        || |(half_i & half_zero_bits(name_i)) || arithmetic_o && (bad_v || bad_w)
        || name_i == HalfLoad && (bad_v || w > 4'(LoadMprime));
    instruction_o.faults[CauseReadOnly] = name_i == HalfStore && w <= 1;
    instruction_o.kind.modulus = name_i == HalfLoad && w == 4'(LoadM);
    instruction_o.kind.simple = !instruction_o.kind.modulus;
    instruction_o.penultimate = 1;
    instruction_o.uop.au = Au;
    if (arithmetic_o) begin
      instruction_o.uop.writes = 1'b1;
      instruction_o.uop.d = z_slot(Au, !phase_i[Au]);
      instruction_o.uop.a = operand(half_v_is_z(half_i), v);
      instruction_o.uop.b = operand(half_w_is_z(half_i), w);
    end

    unique case (name_i)
      HalfMontmul: instruction_o.uop.op = OpMul;
      HalfModadd:  instruction_o.uop.op = OpAddMod;
      HalfModsub:  instruction_o.uop.op = OpSubMod;
      HalfAdd:     instruction_o.uop.op = OpAdd;
      HalfLoad:    instruction_o.uop.a = operand(half_v_is_z(half_i), v);
      HalfStore: begin
        instruction_o.uop.op = OpAdd;
        instruction_o.uop.writes = 1'b1;
        instruction_o.uop.d = slot_t'(w);
        instruction_o.uop.a = z_slot(Au, phase_i[Au]);
      end
      default: ;
    endcase
  end

endmodule
