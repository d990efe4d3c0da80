// What one half of a paired word asks for. Combinational.
module eccop_half_decoder
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter bit Au = 1'b0
) (
    input  logic [15:0]  half_i,
    input  half_name_t   name_i,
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
  logic bad_v, bad_w, loads_m;
  uop_t uop;

  assign {v, w} = {half_v(half_i), half_w(half_i)};
  assign bad_v = half_v_is_z(half_i) && !(v inside {1, 2});
  assign bad_w = half_w_is_z(half_i) && !(w inside {1, 2});

  assign arithmetic_o = name_i.is_montmul || name_i.is_modadd || name_i.is_modsub || name_i.is_add;

  assign loads_m = name_i.is_load && w == 4'(LoadM);

  // A store is the sum Z + r0.
  always_comb begin
    uop = '0;
    uop.op = op_e'(op_if(name_i.is_montmul, OpMul) | op_if(name_i.is_modadd, OpAddMod)
        | op_if(name_i.is_modsub, OpSubMod) | op_if(name_i.is_add || name_i.is_store, OpAdd));
    uop.au = Au;
    uop.writes = arithmetic_o || name_i.is_store;
    uop.d = name_i.is_store ? slot_t'(w) : z_slot(Au, !phase_i[Au]);
    if (arithmetic_o || name_i.is_load) uop.a = operand(half_v_is_z(half_i), v);
    if (name_i.is_store) uop.a = z_slot(Au, phase_i[Au]);
    if (arithmetic_o) uop.b = operand(half_w_is_z(half_i), w);

    instruction_o = '0;
    instruction_o.kind.modulus = loads_m;
    instruction_o.kind.simple = !loads_m;
    instruction_o.penultimate = 1;
    instruction_o.uop = uop;
    instruction_o.multiplies = name_i.is_montmul;
    instruction_o.faults[CauseUndefined] = name_i == 0 || arithmetic_o && (bad_v || bad_w)
        || name_i.is_load && (bad_v || w > 4'(LoadMprime));
    instruction_o.faults[CauseReadOnly] = name_i.is_store && w <= 1;
  end

endmodule
