package engine

// A coroutine is a goja generator that may also await: the body of an async generator or of a
// module. Its instructions are patched to say why it stopped.
type coroutine struct {
	generator *Object
	stopped   suspension
	returning Value // what it is to return, while its finally blocks run
}

// A resumption is a way to continue a generator.
type resumption uint8

const (
	byNext resumption = iota
	byThrow
	byReturn
)

func (how resumption) method() string { return [...]string{"next", "throw", "return"}[how] }

// learnGenerators keeps the methods of %GeneratorPrototype%.
func (r *Realm) learnGenerators() {
	proto := AsObject(Get(AsObject(Get(generatorFunctionConstructor(r.VM), "prototype")), "prototype"))
	for how := range r.generatorMethods {
		r.generatorMethods[how] = Callable(Get(proto, resumption(how).method()))
	}
}

// resume runs a coroutine until it stops. It returns why, and the operand or the result.
func (r *Realm) resume(co *coroutine, how resumption, v Value) (why suspension, result Value, thrown *Exception) {
	outer := r.coroutine
	r.coroutine = co
	defer func() { r.coroutine = outer }()
	if how == byReturn {
		co.returning = v
	}
	thrown = r.Try(func() {
		if how == byNext { // which needs no object for its result
			var more bool
			if result, more = nextOfGenerator(implOf(co.generator).data, v); more {
				why = co.stopped
			}
			result = Or(result, Undefined)
			return
		}
		record := AsObject(r.generatorMethods[how](Call{This: co.generator, Arguments: []Value{v}}))
		if result = Get(record, "value"); Get(record, "done") == False {
			why = co.stopped
		}
	})
	return why, result, thrown
}
