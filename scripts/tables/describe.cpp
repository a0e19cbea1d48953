// Shows LLVM's descriptions of AMDGPU instructions to generate.py.
//
//   describe CPU FEATURES PATTERN   one JSON line for each opcode whose name matches PATTERN and which the
//                                   assembler takes back when it is printed with distinct dummy registers
//   describe CPU FEATURES           for each line of stdin, the opcode that it assembles to, or "-"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include <iostream>
#include <map>

// The back end's headers are not installed, but its static libraries export these.
namespace llvm {
struct SIInstrInfo {
  int pseudoToMCOpcode(int) const;
};
namespace AMDGPU {
enum class OpName : uint8_t;
OpName getOperandIdxName(uint16_t, int16_t);
std::pair<const OpName *, const OpName *> getVGPRLoweringOperandTables(const MCInstrDesc &);
} // namespace AMDGPU
} // namespace llvm
using namespace llvm;

namespace {
constexpr uint64_t ImageFlags = 7ull << 20; // MIMG, VIMAGE and VSAMPLE
constexpr uint64_t ExportFlag = 1ull << 23;
constexpr uint64_t DppFlag = 1ull << 15;

struct LastOpcode : MCStreamer {
  int Opcode = -1;
  explicit LastOpcode(MCContext &Context) : MCStreamer(Context) {}
  void emitInstruction(const MCInst &Inst, const MCSubtargetInfo &) override { Opcode = Inst.getOpcode(); }
  bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return true; }
  void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}
};

class Chip {
  const Target &Backend;
  const TargetMachine &Machine;
  const TargetSubtargetInfo &Subtarget;
  const TargetInstrInfo &Instrs;
  const MCRegisterInfo &Registers;
  std::unique_ptr<MCInstPrinter> Printer;
  std::map<unsigned, std::vector<unsigned>> Pseudos;
  std::map<unsigned, StringMap<MCRegister>> Members;
  std::string Error;

  const MCRegisterClass *classOf(const MCOperandInfo &Operand) {
    int Id = Instrs.getOpRegClassID(Operand);
    return Id < 0 ? nullptr : &Registers.getRegClass(Id);
  }

  // A class's registers by the name of their first part, such as VGPR4 for v[4:7] and for v4.l.
  const StringMap<MCRegister> &members(const MCRegisterClass &Class) {
    auto [Entry, IsNew] = Members.try_emplace(Class.getID());
    if (IsNew)
      for (MCRegister Register : Class)
        if (StringRef Name = Registers.getName(Register); !Name.ends_with("HI16"))
          Entry->second.try_emplace(Name.split('_').first, Register);
    return Entry->second;
  }

  std::optional<MCInst> withDummies(const MCInstrDesc &Desc) {
    MCInst Inst;
    Inst.setOpcode(Desc.getOpcode());
    unsigned NextVector = 4, NextScalar = 4;
    for (const MCOperandInfo &Operand : Desc.operands()) {
      const MCRegisterClass *Class = classOf(Operand);
      if (!Class) {
        Inst.addOperand(MCOperand::createImm(0));
        continue;
      }
      MCRegister Register;
      for (StringRef File : {"VGPR", "AGPR", "SGPR"}) {
        unsigned &Next = File == "SGPR" ? NextScalar : NextVector;
        if ((Register = members(*Class).lookup((File + Twine(Next)).str()))) {
          Next += alignTo(std::max(Class->getSizeInBits() / 32, 1u), 4);
          break;
        }
      }
      if (!Register && !Class->getNumRegs())
        return std::nullopt;
      Inst.addOperand(MCOperand::createReg(Register ? Register : Class->getRegister(0)));
    }
    return Inst;
  }

  std::string print(const MCInst &Inst) {
    std::string Text;
    raw_string_ostream Stream(Text);
    Printer->printInst(&Inst, 0, "", Subtarget, Stream);
    return StringRef(Text).trim().str();
  }

  // Text that assembles to this opcode. Some opcodes need one immediate that is not 0.
  std::optional<std::string> example(MCInst Inst) {
    uint64_t Flags = Instrs.get(Inst.getOpcode()).TSFlags;
    std::vector<MCOperand *> Immediates;
    for (MCOperand &Operand : Inst)
      if (Operand.isImm())
        Immediates.push_back(&Operand);
    auto Works = [&] { return assemble(print(Inst)) == int(Inst.getOpcode()); };
    if (Flags & ExportFlag)
      Immediates.back()->setImm(15); // all four channels
    if (Flags & ImageFlags) {
      // One size of each image opcode is enough, so only dmask and dim vary.
      for (auto [Mask, Dim] : {std::pair{1, 0}, {3, 0}, {1, 6}, {0, 0}}) {
        if (Immediates.size() > 2) {
          Immediates[0]->setImm(Mask);
          Immediates[1]->setImm(Dim);
        }
        if (Works())
          return print(Inst);
      }
      return std::nullopt;
    }
    // Two dummy SGPRs are one too many for gfx9's v_writelane, and gfx11's s_waitcnt_vscnt takes only null.
    if (Works() || StringRef(Error).contains("constant bus") || StringRef(Error).contains("must be null"))
      return print(Inst);
    if (StringRef(Error).contains("this GPU") || StringRef(Error).starts_with("instruction requires"))
      return std::nullopt;
    // Source modifiers of 0 print as an op_sel_hi that some packed instructions refuse.
    if (std::string Plain = StringRef(print(Inst)).split(" op_sel").first.str(); assemble(Plain) == int(Inst.getOpcode()))
      return Plain;
    for (MCOperand *Immediate : Immediates) {
      Immediate->setImm(Flags & DppFlag ? 0x151 : 1); // the DPP control of 64-bit operations, or a flag
      if (Works())
        return print(Inst);
      Immediate->setImm(0);
    }
    return std::nullopt;
  }

  json::Object summary(const MCInstrDesc &Desc) {
    auto Names = [&](ArrayRef<MCPhysReg> List) {
      json::Array Result;
      for (MCPhysReg Register : List)
        Result.push_back(Registers.getName(Register));
      return Result;
    };
    bool KeepsResult = any_of(seq(Desc.getNumOperands()),
                              [&](unsigned Index) { return Desc.getOperandConstraint(Index, MCOI::TIED_TO) == 0; });
    return json::Object{{"name", Instrs.getName(Desc.getOpcode())},
                        {"flags", Desc.TSFlags},
                        {"reads", Names(Desc.implicit_uses())},
                        {"writes", Names(Desc.implicit_defs())},
                        {"loads", Desc.mayLoad()},
                        {"stores", Desc.mayStore()},
                        {"keeps_result", KeepsResult},
                        {"early_clobber", Desc.getOperandConstraint(0, MCOI::EARLY_CLOBBER) >= 0}};
  }

  json::Array operands(const MCInst &Inst) {
    const MCInstrDesc &Desc = Instrs.get(Inst.getOpcode());
    const AMDGPU::OpName *Fields = nullptr;
    if (Subtarget.checkFeatures("+1024-addressable-vgprs"))
      Fields = AMDGPU::getVGPRLoweringOperandTables(Desc).first;
    json::Array Result;
    for (auto [Index, Operand] : enumerate(Desc.operands())) {
      const MCRegisterClass *Class = classOf(Operand);
      auto Name = AMDGPU::getOperandIdxName(Inst.getOpcode(), Index);
      json::Array Holds;
      for (const char *Member : {"VGPR0", "VGPR128", "AGPR0", "SGPR0", "EXEC", "M0", "SGPR"})
        if (Class && members(*Class).contains(Member))
          Holds.push_back(Member);
      Result.push_back(json::Object{
          {"register", Class ? Registers.getName(Inst.getOperand(Index).getReg()) : ""},
          {"bits", Class ? Class->getSizeInBits() : 0},
          {"by_mode", Operand.isLookupRegClassByHwMode()},
          {"msb_field", Fields ? std::find(Fields, Fields + 4, Name) - Fields : 4},
          {"holds", std::move(Holds)},
          {"type", Operand.OperandType},
          {"is_result", Index < Desc.getNumDefs()},
          {"tied_to", Desc.getOperandConstraint(Index, MCOI::TIED_TO)}});
    }
    return Result;
  }

public:
  Chip(const TargetMachine &Machine, const TargetSubtargetInfo &Subtarget)
      : Backend(Machine.getTarget()), Machine(Machine), Subtarget(Subtarget), Instrs(*Subtarget.getInstrInfo()),
        Registers(*Machine.getMCRegisterInfo()),
        Printer(Backend.createMCInstPrinter(Machine.getTargetTriple(), 0, *Machine.getMCAsmInfo(), Instrs,
                                            Registers)) {
    for (unsigned Opcode = 0; Opcode < Instrs.getNumOpcodes(); ++Opcode)
      if (Instrs.get(Opcode).isPseudo())
        if (int Real = reinterpret_cast<const SIInstrInfo &>(Instrs).pseudoToMCOpcode(Opcode); Real >= 0)
          Pseudos[Real].push_back(Opcode);
  }

  StringRef name(int Opcode) { return Opcode < 0 ? "-" : Instrs.getName(Opcode); }

  int assemble(const std::string &Text) {
    Error.clear();
    SourceMgr Sources;
    Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text + "\n"), SMLoc());
    Sources.setDiagHandler([](const SMDiagnostic &Message, void *To) {
      *static_cast<std::string *>(To) += Message.getMessage();
    }, &Error);
    MCContext Context(Machine.getTargetTriple(), Machine.getMCAsmInfo(), &Registers, &Subtarget, &Sources);
    LastOpcode Streamer(Context);
    std::unique_ptr<MCTargetAsmParser> TargetParser;
    Backend.createNullTargetStreamer(Streamer);
    std::unique_ptr<MCObjectFileInfo> Sections(Backend.createMCObjectFileInfo(Context, false));
    Context.setObjectFileInfo(Sections.get());
    std::unique_ptr<MCAsmParser> Parser(createMCAsmParser(Sources, Context, Streamer, *Machine.getMCAsmInfo()));
    TargetParser.reset(Backend.createMCAsmParser(Subtarget, *Parser, Instrs, Machine.Options.MCOptions));
    Parser->setTargetParser(*TargetParser);
    return Parser->Run(false, true) ? -1 : Streamer.Opcode;
  }

  void describe(const Regex &Pattern) {
    StringSet<> Images;
    for (unsigned Opcode = 0; Opcode < Instrs.getNumOpcodes(); ++Opcode) {
      const MCInstrDesc &Desc = Instrs.get(Opcode);
      StringRef Name = name(Opcode), Base = Name.split("_V").first;
      bool IsImage = Desc.TSFlags & ImageFlags;
      if (Desc.isPseudo() || Name.starts_with("V_DUAL_") || !Pattern.match(Name) || Images.contains(Base))
        continue;
      std::optional<MCInst> Inst = withDummies(Desc);
      std::optional<std::string> Text = Inst ? example(*Inst) : std::nullopt;
      if (!Text)
        continue;
      if (IsImage && Name.starts_with("IMAGE_"))
        Images.insert(Base);
      json::Array Origins;
      for (unsigned Pseudo : Pseudos[Opcode])
        Origins.push_back(summary(Instrs.get(Pseudo)));
      outs() << json::Value(json::Object{{"real", summary(Desc)},
                                         {"pseudos", std::move(Origins)},
                                         {"text", *Text},
                                         {"size", Desc.getSize()},
                                         {"operands", operands(*Inst)}})
             << "\n";
    }
  }
};
} // namespace

int main(int Count, char **Arguments) {
  if (Count < 3) {
    errs() << "usage: describe CPU FEATURES [PATTERN]\n";
    return 2;
  }
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmParser();
  Triple Platform("amdgcn--");
  std::string Problem;
  std::unique_ptr<TargetMachine> Machine(TargetRegistry::lookupTarget(Platform, Problem)
                                             ->createTargetMachine(Platform, Arguments[1], Arguments[2], {}, {}));
  // The code generator's subtarget, which knows the pseudo opcodes, exists only for a function.
  LLVMContext Context;
  Module Unit("unit", Context);
  Function *Empty =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false), Function::ExternalLinkage, "f", Unit);
  Chip Subject(*Machine, *Machine->getSubtargetImpl(*Empty));
  if (Count > 3)
    Subject.describe(Regex(Arguments[3]));
  else
    for (std::string Line; std::getline(std::cin, Line);)
      outs() << Subject.name(Subject.assemble(Line)) << "\n";
}
