package sandbox

import (
	"fmt"
	"sync"
)

const (
	// Of the output, this much is kept from its start and as much from its end. A program that prints far more is ended.
	keptOutput = 4 << 10
	maxOutput  = 16 << 20
)

// capped keeps the start and the end of what is written.
type capped struct {
	overflow func(error)

	mu         sync.Mutex
	head, tail []byte
	total      int
}

func (c *capped) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := min(len(p), keptOutput-len(c.head))
	c.head = append(c.head, p[:n]...)
	c.tail = append(c.tail, p[n:]...)
	c.tail = c.tail[max(0, len(c.tail)-keptOutput):]
	c.total += len(p)
	if c.total > maxOutput {
		c.overflow(replies.Say("ended.output").Err())
	}
	return len(p), nil
}

func (c *capped) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if left := c.total - len(c.head) - len(c.tail); left > 0 {
		return fmt.Sprintf("%s\n[%d bytes left out]\n%s", c.head, left, c.tail)
	}
	return string(c.head) + string(c.tail)
}
