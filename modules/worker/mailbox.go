package worker

import (
	"slices"
	"sync"

	"github.com/gonode/gonode/modules/clone"
)

// A channel joins mailboxes: the two of a MessageChannel, or all the BroadcastChannels of one name.
// Its lock guards them all.
type channel struct {
	mu        sync.Mutex
	members   []*mailbox
	broadcast bool
}

// A mailbox is the part of a port that belongs to no runtime, and so can move between them.
type mailbox struct {
	channel *channel
	// queue ends with nil once the other side has closed.
	queue []*clone.Message
	// wake tells the port's loop that there is mail, and is nil while the port is in transit. woken
	// says that the loop has been told and has not yet looked.
	wake  func()
	woken bool
}

func newPair() (a, b *mailbox) {
	c := &channel{}
	return c.join(), c.join()
}

func (c *channel) join() *mailbox {
	c.mu.Lock()
	defer c.mu.Unlock()
	box := &mailbox{channel: c}
	c.members = append(c.members, box)
	return box
}

// send gives a message to every other member.
func (box *mailbox) send(message *clone.Message) {
	box.channel.mu.Lock()
	delivered := box.sendLocked(message)
	box.channel.mu.Unlock()
	if !delivered {
		message.Discard()
	}
}

func (box *mailbox) sendLocked(message *clone.Message) (delivered bool) {
	for _, other := range box.channel.members {
		if other != box {
			other.queue, delivered = append(other.queue, message), true
			other.ringLocked()
		}
	}
	return delivered
}

func (box *mailbox) ringLocked() {
	if box.wake != nil && !box.woken && len(box.queue) > 0 {
		box.woken = true
		box.wake()
	}
}

// setWake also rings if there is mail.
func (box *mailbox) setWake(wake func()) {
	box.channel.mu.Lock()
	defer box.channel.mu.Unlock()
	box.wake, box.woken = wake, false
	box.ringLocked()
}

// look answers a ring, and returns how much mail there is.
func (box *mailbox) look() int {
	box.channel.mu.Lock()
	defer box.channel.mu.Unlock()
	box.woken = false
	return len(box.queue)
}

// take returns the next message, if there is one and it is wanted. ended says that none will follow.
func (box *mailbox) take(wanted bool) (message *clone.Message, ended bool) {
	box.channel.mu.Lock()
	defer box.channel.mu.Unlock()
	if len(box.queue) == 0 || box.queue[0] == nil || !wanted {
		return nil, len(box.queue) > 0 && box.queue[0] == nil
	}
	message, box.queue[0], box.queue = box.queue[0], nil, box.queue[1:]
	return message, false
}

// leave keeps the mail that has come, and takes no more.
func (box *mailbox) leave() {
	c := box.channel
	c.mu.Lock()
	defer c.mu.Unlock()
	if at := slices.Index(c.members, box); at >= 0 {
		if c.members = slices.Delete(c.members, at, at+1); !c.broadcast {
			box.sendLocked(nil)
		}
	}
}

// close leaves the channel, and frees what its unread messages hold.
func (box *mailbox) close() {
	box.leave()
	c := box.channel
	c.mu.Lock()
	unread := box.queue
	box.queue, box.wake = nil, nil
	c.mu.Unlock()
	for _, message := range unread {
		if message != nil {
			message.Discard()
		}
	}
}
