package loop

// A link is embedded in whatever a list holds, so that joining and leaving allocate nothing.
type link[T any] struct {
	prev, next *link[T]
	list       *list[T] // nil while in no list
	value      *T
}

// list is doubly linked, in order of joining.
type list[T any] struct {
	first, last *link[T]
}

func (l *list[T]) push(k *link[T], value *T) {
	*k = link[T]{prev: l.last, list: l, value: value}
	if l.last != nil {
		l.last.next = k
	} else {
		l.first = k
	}
	l.last = k
}

func (k *link[T]) linked() bool { return k.list != nil }

func (k *link[T]) unlink() {
	if k.prev != nil {
		k.prev.next = k.next
	} else {
		k.list.first = k.next
	}
	if k.next != nil {
		k.next.prev = k.prev
	} else {
		k.list.last = k.prev
	}
	*k = link[T]{}
}

func (l *list[T]) each(yield func(*T) bool) bool {
	for k := l.first; k != nil; k = k.next {
		if !yield(k.value) {
			return false
		}
	}
	return true
}
