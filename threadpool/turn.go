package threadpool

// A Turn is a computing job's claim on one of the processor's cores.
//
// When more threads compute than there are cores, the kernel takes longer to even them out than a short
// job lasts, so that jobs which began together end far apart. Jobs that take turns end together, and leave
// fewer threads for the loop to compete with.
type Turn struct {
	cores  chan struct{}
	pauses int
}

// TakeTurn waits for a core. The job must End its turn.
func (p *Pool) TakeTurn() *Turn {
	p.cores <- struct{}{}
	return &Turn{cores: p.cores}
}

// Pause lets a waiting job have the core, at every eighth call. Call it about every 0.1 ms.
func (t *Turn) Pause() {
	if t.pauses++; t.pauses%8 == 0 {
		<-t.cores
		t.cores <- struct{}{} // behind those that were waiting
	}
}

// End gives the core up.
func (t *Turn) End() { <-t.cores }
