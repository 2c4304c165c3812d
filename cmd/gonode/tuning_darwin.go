package main

// prefaultHeap needs a way to fill pages without writing to them, which only Linux has.
func prefaultHeap() {}
