package engine

import "strings"

// An opcode is a kind of goja's instructions that we look into or replace.
type opcode uint8

// Some code relies on their order.
const (
	opOther opcode = iota
	opLoadName
	opLoadCallee
	opResolveName
	opGlobal
	opDeclareGlobal
	opPlainFunction
	opPlainArrow
	opMethodFunction
	opAsyncFunction
	opAsyncMethod
	opAsyncArrow
	opGenerator
	opClass
	opStaticFields
	opSuspend
	opAsyncIterate
	opPower
	opConcat
	opShortCircuit
	opStartSpreadCall
	opSpreadCall
	opNewTarget
	opDelete
	opThrow
	opReference
	opTemplate
	opNamedCaptured

	// These make objects.
	opNewArray
	opNewObject
	opPutMember
	opNew
	opSuperCall
	opPushElement
	opPushElements
	opRest
	opSpreadObject
	opSetPrototype
	opMappedArguments
	opUnmappedArguments

	opIterate
	opIterateAndPop
	opLoopStep
	opPatternStep
	opPatternRest
	opSpreadArguments
	opEnumerate

	// The rest are only fused.
	opConstant
	opEnter
	opEnterStashless
	opCall
	opReturn
	opPop
	opJump
	opJumpIf
	opJumpUnless
	opKeepIf // the value stays on the stack if it jumps
	opKeepUnless
	opOtherJump
	opStoreLocal
	opStoreLocalLexical
	opStoreFixed // of a function whose arguments are not on the stack
	opStoreFixedLexical
	opStoreCaptured
	opStoreCapturedLexical
	opSetMember
	opSetElement
	opUndefined
	opThis
	opLoadLocal
	opLoadLocalLexical
	opLoadFixed
	opLoadFixedLexical
	opLoadCaptured
	opLoadCapturedLexical
	opDuplicate
	opCopyDown

	// Each of these is worth replacing even when it stands alone.
	opMember
	opMethod
	opElement
	opElementToUpdate
	opNot
	opTypeOf

	opInstanceOf

	opIncrement
	opDecrement
	opNegate
	opToNumber
	opInvert
	opAdd
	opSubtract
	opMultiply
	opDivide
	opRemainder
	opAnd
	opOr
	opXor
	opShiftLeft
	opShiftRight
	opShiftUnsigned
	opLess
	opAtMost
	opGreater
	opAtLeast
	opSame
	opNotSame
	opEqual
	opNotEqual
)

// opcodeTypes has the names of goja's types for each opcode, each between spaces.
var opcodeTypes = [...]string{
	opLoadName: " loadDynamic loadDynamicRef ", opLoadCallee: " loadDynamicCallee ", opResolveName: " resolveVar1Strict ",
	opGlobal:        " resolveVar1 deleteVar _loadGlobalObject _boxThis ",
	opDeclareGlobal: " bindGlobal initGlobal initGlobalP setGlobal setGlobalStrict ",
	opPlainFunction: " newFunc ", opPlainArrow: " newArrowFunc ", opMethodFunction: " newMethod ",
	opAsyncFunction: " newAsyncFunc ", opAsyncMethod: " newAsyncMethod ", opAsyncArrow: " newAsyncArrowFunc ",
	opGenerator: " newGeneratorFunc newGeneratorMethod ", opClass: " newClass newDerivedClass ", opStaticFields: " newStaticFieldInit ",
	opSuspend: " yieldMarker ", opAsyncIterate: " _asyncIterNext asyncIterClose ", opPower: " _exp ", opConcat: " concatStrings ",
	opShortCircuit: " jopt joptc joptdel joptdelc ", opStartSpreadCall: " _startVariadic ",
	opSpreadCall: " _callVariadic _newVariadic _superCallVariadic _callEvalVariadic _callEvalVariadicStrict ",
	opNewTarget:  " _loadNewTarget ", opDelete: " _deleteElem _deleteElemStrict ", opThrow: " _throw ",
	opReference:     " getPropRef getPropRefStrict _getElemRef _getElemRefStrict ",
	opTemplate:      " getTaggedTmplObject ",
	opNamedCaptured: " resolveMixed loadMixed loadMixedLex ",

	opNewArray: " newArray ", opNewObject: " _newObject ", opPutMember: " putProp definePropKeyed ", opNew: " _new ", opSuperCall: " superCall ",
	opPushElement: " _pushArrayItem ", opPushElements: " _pushArraySpread ", opRest: " createArgsRestStack ", opSpreadObject: " _copySpread ",
	opSetPrototype: " _setProto ", opMappedArguments: " createArgsMapped ", opUnmappedArguments: " createArgsUnmapped ",

	opIterate: " _iterate ", opIterateAndPop: " _iterateP ", opLoopStep: " iterNext ", opPatternStep: " iterGetNextOrUndef ",
	opPatternRest: " _newArrayFromIter ", opSpreadArguments: " _pushSpread ", opEnumerate: " _enumerate ",

	opConstant: " loadVal ", opEnter: " enterFunc ", opEnterStashless: " enterFuncStashless ", opCall: " call ", opReturn: " _ret ", opPop: " _pop ",
	opJump: " jump ", opJumpIf: " jeqP ", opJumpUnless: " jneP ", opKeepIf: " jeq ", opKeepUnless: " jne ",
	opOtherJump:  " jdef jdefP jcoalesc jcoalescP enumNext ",
	opStoreLocal: " storeStack storeStackP initStack initStackP ", opStoreLocalLexical: " storeStackLex storeStackLexP ",
	opStoreFixed: " storeStack1 storeStack1P initStack1 initStack1P ", opStoreFixedLexical: " storeStack1Lex storeStack1LexP ",
	opStoreCaptured: " storeStash storeStashP initStash initStashP ", opStoreCapturedLexical: " storeStashLex storeStashLexP ",
	opSetMember: " setProp setPropP setPropStrict setPropStrictP ", opSetElement: " _setElem _setElemP _setElemStrict _setElemStrictP ",
	opUndefined: " _loadUndef ", opThis: " loadThisStack ", opLoadLocal: " loadStack ", opLoadLocalLexical: " loadStackLex ",
	opLoadFixed: " loadStack1 ", opLoadFixedLexical: " loadStack1Lex ", opLoadCaptured: " loadStash ",
	opLoadCapturedLexical: " loadStashLex loadThisStash ", opDuplicate: " _dup ", opCopyDown: " rdupN ",

	opMember: " getProp ", opMethod: " getPropCallee ", opElement: " _getElem ", opElementToUpdate: " _getElemKeepKey ",
	opInstanceOf: " _op_instanceof ", opNot: " _not ", opTypeOf: " _typeof ",

	opAdd: " _add ", opShiftLeft: " _sal ", opIncrement: " _inc ", opDecrement: " _dec ", opNegate: " _neg ", opToNumber: " _toNumber _plus ",
	opInvert: " _bnot ", opSubtract: " _sub ", opMultiply: " _mul ", opDivide: " _div ", opRemainder: " _mod ",
	opAnd: " _and ", opOr: " _or ", opXor: " _xor ", opShiftRight: " _sar ", opShiftUnsigned: " _shr ",
	opLess: " _op_lt ", opAtMost: " _op_lte ", opGreater: " _op_gt ", opAtLeast: " _op_gte ",
	opSame: " _op_strict_eq ", opNotSame: " _op_strict_neq ", opEqual: " _op_eq ", opNotEqual: " _op_neq ",
}

func opcodeNamed(typeName string) opcode {
	if _, bare, isGojas := strings.Cut(typeName, "goja."); isGojas {
		word := " " + bare + " "
		for op, names := range &opcodeTypes {
			if strings.Contains(names, word) {
				return opcode(op)
			}
		}
	}
	return opOther
}

// opcodes is a hash table of the types of instruction that a realm has met. There are far fewer than
// it has room for.
type opcodes [512]struct {
	hash uint32 // of the type
	op   opcode
}

func (r *Realm) opcodeOf(in instruction) opcode {
	if in == nil {
		return opOther
	}
	hash := partsOf(in).tab.hash
	for i := hash; ; i++ {
		if known := &r.opcodes[i%uint32(len(r.opcodes))]; known.hash == hash {
			return known.op
		} else if known.hash == 0 {
			known.hash, known.op = hash, opcodeNamed(implName(partsOf(in)))
			return known.op
		}
	}
}

// popsValue reports whether an assignment takes its value off the stack, which goja marks with a P.
func (*Realm) popsValue(in instruction) bool { return strings.HasSuffix(implName(partsOf(in)), "P") }
