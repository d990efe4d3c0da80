// Generated from isa/ by `make generate`. Do not edit.

// A getter reads a part of its argument, and no module needs every constant.
// verilator lint_off UNUSEDSIGNAL
// verilator lint_off UNUSEDPARAM
package eccop_isa_pkg;

  localparam int unsigned Registers = 64;
  localparam int unsigned Flags = 16;
  localparam int unsigned Counters = 12;
  localparam int unsigned CounterBits = 12;
  localparam int unsigned TableEntries = 384;
  localparam int unsigned ProgramWords = 4096;
  localparam int unsigned StackDepth = 8;
  localparam int unsigned FifoWords = 64;
  localparam int unsigned MinLength = 64;
  localparam int unsigned SeedBits = 160;
  localparam int unsigned RandomBits = 32;

  localparam int unsigned DefaultWidth = 544;
  localparam int unsigned DefaultLanes = 2;

  localparam int unsigned MinWidth = 192;
  localparam int unsigned MaxWidth = 1024;
  localparam int unsigned WidthStep = 32;
  localparam int unsigned DigitBits = 17;
  localparam int unsigned LimbBits = 24;
  localparam int unsigned ExactDigits = 3;
  localparam int unsigned AddressBits = 17;
  localparam int unsigned Magic = 60608;
  localparam int unsigned Version = 1;
  localparam int unsigned TimeoutClocks = 4096;

  localparam int unsigned SourceZero = 12;
  localparam int unsigned SourceWidth = 13;
  localparam int unsigned SourceLength = 14;
  localparam int unsigned SourceRbits = 15;

  localparam int unsigned LoadX = 0;
  localparam int unsigned LoadY = 1;
  localparam int unsigned LoadM = 2;
  localparam int unsigned LoadMprime = 3;

  typedef enum logic [3:0] {
    CauseNone = 0,
    CauseProgramParity = 1,
    CauseUndefined = 2,
    CauseReadOnly = 3,
    CauseNesting = 4,
    CauseStackOverflow = 5,
    CauseProgramRange = 6,
    CauseTableRange = 7,
    CauseLengthRange = 8,
    CauseEvenModulus = 9,
    CauseUnseeded = 10,
    CauseDataParity = 11
  } cause_e;

  typedef enum logic [3:0] {
    HalfNop,
    HalfMontmul,
    HalfModadd,
    HalfModsub,
    HalfAdd,
    HalfLoad,
    HalfStore,
    HalfReset,
    HalfUndefined
  } half_e;

  function automatic half_e decode_half(logic [15:0] value);
    unique casez (value)
      16'b0000????????????: return HalfNop;
      16'b0001????????????: return HalfMontmul;
      16'b0010????????????: return HalfModadd;
      16'b0011????????????: return HalfModsub;
      16'b0100????????????: return HalfAdd;
      16'b0101????????????: return HalfLoad;
      16'b0110????????????: return HalfStore;
      16'b1111????????????: return HalfReset;
      default: return HalfUndefined;
    endcase
  endfunction

  function automatic logic [15:0] half_zero_bits(half_e name);
    unique case (name)
      HalfNop: return 16'h0000;
      HalfMontmul: return 16'h0A00;
      HalfModadd: return 16'h0A00;
      HalfModsub: return 16'h0A00;
      HalfAdd: return 16'h0A00;
      HalfLoad: return 16'h0B00;
      HalfStore: return 16'h0000;
      HalfReset: return 16'h0000;
      default: return '0;
    endcase
  endfunction

  function automatic logic [3:0] half_opcode(logic [15:0] value);
    return value[15:12];
  endfunction
  function automatic logic [0:0] half_v_is_z(logic [15:0] value);
    return value[10:10];
  endfunction
  function automatic logic [0:0] half_w_is_z(logic [15:0] value);
    return value[8:8];
  endfunction
  function automatic logic [3:0] half_v(logic [15:0] value);
    return value[7:4];
  endfunction
  function automatic logic [3:0] half_w(logic [15:0] value);
    return value[3:0];
  endfunction

  typedef enum logic [4:0] {
    WordMulm,
    WordAddm,
    WordSubm,
    WordAddw,
    WordSubw,
    WordMullo,
    WordMulhi,
    WordSelect,
    WordEqual,
    WordLess,
    WordLogic,
    WordBit,
    WordPick,
    WordPut,
    WordRandom,
    WordSeed,
    WordModulus,
    WordWipe,
    WordSet,
    WordSum,
    WordDifference,
    WordLength,
    WordCall,
    WordReturn,
    WordRepeat,
    WordLoop,
    WordNext,
    WordUndefined
  } word_e;

  function automatic word_e decode_word(logic [31:0] value);
    unique casez (value)
      32'b0111?001????????????????????????: return WordMulm;
      32'b0111?010????????????????????????: return WordAddm;
      32'b0111?011????????????????????????: return WordSubm;
      32'b0111?100????????????????????????: return WordAddw;
      32'b0111?101????????????????????????: return WordSubw;
      32'b0111?110????????????????????????: return WordMullo;
      32'b0111?111????????????????????????: return WordMulhi;
      32'b1000????????????????????????????: return WordSelect;
      32'b1001?001????????????????????????: return WordEqual;
      32'b1001?010????????????????????????: return WordLess;
      32'b1001?011????????????????????????: return WordLogic;
      32'b1010????????????????????????????: return WordBit;
      32'b1011????????????????????????????: return WordPick;
      32'b1100?001????????????????????????: return WordPut;
      32'b1100?010????????????????????????: return WordRandom;
      32'b1100?011????????????????????????: return WordSeed;
      32'b1100?100????????????????????????: return WordModulus;
      32'b1100?101????????????????????????: return WordWipe;
      32'b1101?001????????????????????????: return WordSet;
      32'b1101?010????????????????????????: return WordSum;
      32'b1101?011????????????????????????: return WordDifference;
      32'b1101?100????????????????????????: return WordLength;
      32'b1110?001????????????????????????: return WordCall;
      32'b1110?010????????????????????????: return WordReturn;
      32'b1110?011????????????????????????: return WordRepeat;
      32'b1110?100????????????????????????: return WordLoop;
      32'b1110?101????????????????????????: return WordNext;
      default: return WordUndefined;
    endcase
  endfunction

  function automatic logic [31:0] word_zero_bits(word_e name);
    unique case (name)
      WordMulm: return 32'h0840C0C0;
      WordAddm: return 32'h0840C0C0;
      WordSubm: return 32'h0840C0C0;
      WordAddw: return 32'h08C0C0C0;
      WordSubw: return 32'h08C0C0C0;
      WordMullo: return 32'h08C0C0C0;
      WordMulhi: return 32'h08C0C0C0;
      WordSelect: return 32'h00C0C0C0;
      WordEqual: return 32'h08F0C0C0;
      WordLess: return 32'h08F0C0C0;
      WordLogic: return 32'h0800F0F0;
      WordBit: return 32'h0000C0C0;
      WordPick: return 32'h00C08000;
      WordPut: return 32'h080FC0C0;
      WordRandom: return 32'h08C0FFFF;
      WordSeed: return 32'h08FFC0FF;
      WordModulus: return 32'h087FC0FF;
      WordWipe: return 32'h08C0FFFF;
      WordSet: return 32'h0800F000;
      WordSum: return 32'h0800FFF0;
      WordDifference: return 32'h0800FFF0;
      WordLength: return 32'h080FF000;
      WordCall: return 32'h08FFF000;
      WordReturn: return 32'h08FFFFFF;
      WordRepeat: return 32'h08FFF000;
      WordLoop: return 32'h080FF000;
      WordNext: return 32'h08FFFFFF;
      default: return '0;
    endcase
  endfunction

  function automatic logic [0:0] field_au(logic [31:0] value);
    return value[23:23];
  endfunction
  function automatic logic [5:0] field_d(logic [31:0] value);
    return value[21:16];
  endfunction
  function automatic logic [5:0] field_a(logic [31:0] value);
    return value[13:8];
  endfunction
  function automatic logic [5:0] field_b(logic [31:0] value);
    return value[5:0];
  endfunction
  function automatic logic [3:0] field_f(logic [31:0] value);
    return value[19:16];
  endfunction
  function automatic logic [3:0] field_fa(logic [31:0] value);
    return value[11:8];
  endfunction
  function automatic logic [3:0] field_fb(logic [31:0] value);
    return value[3:0];
  endfunction
  function automatic logic [3:0] field_truth(logic [31:0] value);
    return value[23:20];
  endfunction
  function automatic logic [3:0] field_condition(logic [31:0] value);
    return value[27:24];
  endfunction
  function automatic logic [3:0] field_index(logic [31:0] value);
    return value[27:24];
  endfunction
  function automatic logic [3:0] field_nudge(logic [31:0] value);
    return value[23:20];
  endfunction
  function automatic logic [2:0] field_bits(logic [31:0] value);
    return value[14:12];
  endfunction
  function automatic logic [5:0] field_entry(logic [31:0] value);
    return value[11:6];
  endfunction
  function automatic logic [3:0] field_counter(logic [31:0] value);
    return value[19:16];
  endfunction
  function automatic logic [3:0] field_source(logic [31:0] value);
    return value[23:20];
  endfunction
  function automatic logic [3:0] field_source2(logic [31:0] value);
    return value[3:0];
  endfunction
  function automatic logic [11:0] field_immediate(logic [31:0] value);
    return value[11:0];
  endfunction
  function automatic logic [5:0] field_offset(logic [31:0] value);
    return value[5:0];
  endfunction

  localparam int unsigned RegId = 0;
  localparam int unsigned RegBuild = 4;
  localparam int unsigned RegCapacity = 8;
  localparam int unsigned RegStatus = 12;
  localparam int unsigned RegCommand = 16;
  localparam int unsigned RegInterrupt = 20;
  localparam int unsigned RegOpcode = 24;
  localparam int unsigned RegError = 28;
  localparam int unsigned RegCycles = 32;
  localparam int unsigned RegLength = 36;

  localparam int unsigned WindowProgram = 16384;
  localparam int unsigned WindowRegisters = 65536;
  localparam int unsigned WindowTable = 81920;

  localparam int unsigned StrideProgram = 4;
  localparam int unsigned StrideRegisters = 128;
  localparam int unsigned StrideTable = 128;

  typedef struct packed {
    logic [15:0] magic;
    logic [15:0] version;
  } id_reg_t;

  typedef struct packed {
    logic [15:0] reserved16;
    logic [3:0] lanes;
    logic [11:0] width;
  } build_reg_t;

  typedef struct packed {
    logic [15:0] table_entries;
    logic [15:0] program_words;
  } capacity_reg_t;

  typedef struct packed {
    logic [15:0] reserved16;
    logic [7:0] fifo_free;
    logic [3:0] reserved4;
    logic [0:0] refused;
    logic [0:0] error;
    logic [0:0] done;
    logic [0:0] busy;
  } status_reg_t;

  typedef struct packed {
    logic [27:0] reserved4;
    logic [0:0] wipe;
    logic [0:0] stop;
    logic [0:0] clear_refused;
    logic [0:0] acknowledge;
  } command_reg_t;

  typedef struct packed {
    logic [30:0] reserved1;
    logic [0:0] enable;
  } interrupt_reg_t;

  typedef struct packed {
    logic [31:0] word;
  } opcode_reg_t;

  typedef struct packed {
    logic [3:0] reserved28;
    logic [11:0] address;
    logic [10:0] reserved5;
    logic [0:0] in_program;
    logic [3:0] cause;
  } error_reg_t;

  typedef struct packed {
    logic [31:0] count;
  } cycles_reg_t;

  typedef struct packed {
    logic [3:0] reserved28;
    logic [11:0] r_bits;
    logic [3:0] reserved12;
    logic [11:0] bits;
  } length_reg_t;

endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on UNUSEDSIGNAL
