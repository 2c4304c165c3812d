package engine

import "strings"

// An opcode is a kind of goja's instructions that we look into or replace.
type opcode uint8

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

	// These are only fused.
	opConstant
	opUndefined
	opThis
	opLocal
	opFixedLocal // of a function whose arguments are not on the stack
	opArgument
	opCaptured
	opDuplicate
	opMember
	opMethod
	opJump
	opJumpIf
	opJumpUnless
	opIncrement
	opDecrement
	opNewArray
	opNewObject
	opPutMember
	opNew
	opSuperCall
	opPushElement
	opPushElements
	opRest
	opSpreadObject

	// The binary operators come last, and the comparisons last of those.
	opAdd
	opSubtract
	opAnd
	opOr
	opXor
	opShiftLeft
	opShiftRight
	opShiftUnsigned
	opElement
	opLess
	opAtMost
	opGreater
	opAtLeast
	opSame
	opNotSame
)

// opcodeTypes has the names of goja's types for each opcode, each between spaces.
var opcodeTypes = [...]string{
	opLoadName: " loadDynamic loadDynamicRef ", opLoadCallee: " loadDynamicCallee ", opResolveName: " resolveVar1Strict ",
	opGlobal:         " resolveVar1 deleteVar _loadGlobalObject _boxThis ",
	opDeclareGlobal:  " bindGlobal initGlobal initGlobalP setGlobal setGlobalStrict ",
	opMethodFunction: " newMethod ", opAsyncFunction: " newAsyncFunc ", opAsyncMethod: " newAsyncMethod ", opAsyncArrow: " newAsyncArrowFunc ",
	opNew: " _new ", opSuperCall: " superCall ", opPushElement: " _pushArrayItem ", opPushElements: " _pushArraySpread ",
	opRest: " createArgsRestStack ", opSpreadObject: " _copySpread ",
	opPlainFunction: " newFunc ", opPlainArrow: " newArrowFunc ",
	opGenerator: " newGeneratorFunc newGeneratorMethod ", opClass: " newClass newDerivedClass ", opStaticFields: " newStaticFieldInit ",
	opSuspend: " yieldMarker ", opAsyncIterate: " _asyncIterNext asyncIterClose ", opPower: " _exp ", opConcat: " concatStrings ",
	opShortCircuit: " jopt joptc joptdel joptdelc ", opStartSpreadCall: " _startVariadic ",
	opSpreadCall: " _callVariadic _newVariadic _superCallVariadic _callEvalVariadic _callEvalVariadicStrict ",
	opNewTarget:  " _loadNewTarget ", opDelete: " _deleteElem _deleteElemStrict ", opThrow: " _throw ",

	opConstant: " loadVal ", opUndefined: " _loadUndef ", opThis: " loadThisStack ", opLocal: " loadStack loadStackLex ",
	opFixedLocal: " loadStack1 loadStack1Lex ", opCaptured: " loadStash loadStashLex ", opDuplicate: " _dup ",
	opMember: " getProp ", opMethod: " getPropCallee ", opJump: " jump ", opJumpIf: " jeqP ", opJumpUnless: " jneP ", opIncrement: " _inc ",
	opDecrement: " _dec ", opNewArray: " newArray ", opNewObject: " _newObject ", opPutMember: " putProp ",

	opAdd: " _add ", opSubtract: " _sub ", opAnd: " _and ", opOr: " _or ", opXor: " _xor ", opShiftLeft: " _sal ", opShiftRight: " _sar ",
	opShiftUnsigned: " _shr ", opElement: " _getElem ", opLess: " _op_lt ", opAtMost: " _op_lte ", opGreater: " _op_gt ", opAtLeast: " _op_gte ",
	opSame: " _op_strict_eq ", opNotSame: " _op_strict_neq ",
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

func (r *Realm) opcodeOf(in instruction) opcode {
	parts := partsOf(in)
	op, known := r.opcodes[parts.tab]
	if !known && in != nil {
		op = opcodeNamed(implName(parts))
		r.opcodes[parts.tab] = op
	}
	return op
}
