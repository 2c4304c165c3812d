package outline

// A word is the number of a name or a keyword.
type word int32

// These are in the order of knownWords.
const (
	wordBreak word = iota + 1
	wordCase
	wordCatch
	wordClass
	wordConst
	wordContinue
	wordDebugger
	wordDefault
	wordDelete
	wordDo
	wordElse
	wordEnum
	wordExport
	wordExtends
	wordFalse
	wordFinally
	wordFor
	wordFunction
	wordIf
	wordImport
	wordIn
	wordInstanceof
	wordNew
	wordNull
	wordReturn
	wordSuper
	wordSwitch
	wordThis
	wordThrow
	wordTrue
	wordTry
	wordTypeof
	wordVar
	wordVoid
	wordWhile
	wordWith
	wordAwait // these three are names in some places, which is too rare to check
	wordLet
	wordYield

	wordImplements // from here to wordStatic they are reserved in strict code
	wordInterface
	wordPackage
	wordPrivate
	wordProtected
	wordPublic
	wordStatic

	wordArguments
	wordAsync
	wordConstructor
	wordEval
	wordFrom
	wordGet
	wordMeta
	wordOf
	wordProto
	wordPrototype
	wordSet
	wordTarget
)

const knownWords = "break case catch class const continue debugger default delete do else enum export extends false finally for " +
	"function if import in instanceof new null return super switch this throw true try typeof var void while with await let yield " +
	"implements interface package private protected public static " +
	"arguments async constructor eval from get meta of __proto__ prototype set target"

// An entry is a word, with room for the parser to mark it.
type entry struct {
	text         string
	hash         uint32
	stamp, index int32
	as           binding
}

func (l *lexer) intern(s string) word {
	var hash uint32
	for i := range len(s) {
		hash = hash*31 + uint32(s[i])
	}
	return l.lookUp(s, hash)
}

func (l *lexer) slotOf(hash uint32) int {
	return int(uint64(hash*0x9e3779b1) * uint64(len(l.table)) >> 32)
}

func (l *lexer) lookUp(s string, hash uint32) word {
	const longestSearch = 200 // so that names made to collide cost little
	i := l.slotOf(hash)
	for steps := 0; l.table[i] != 0; i, steps = (i+1)&(len(l.table)-1), steps+1 {
		if known := &l.words[l.table[i]]; known.hash == hash && known.text == s {
			return l.table[i]
		}
		l.require(steps < longestSearch)
	}
	added := word(len(l.words))
	l.table[i], l.words = added, append(l.words, entry{text: s, hash: hash})
	if 2*len(l.words) > len(l.table) {
		l.table = make([]word, 4*len(l.table))
		for w := word(1); w <= added; w++ {
			for i = l.slotOf(l.words[w].hash); l.table[i] != 0; {
				i = (i + 1) & (len(l.table) - 1)
			}
			l.table[i] = w
		}
	}
	return added
}
