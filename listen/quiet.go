package listen

// settled is how many frames without speech make a room quiet: three seconds.
const settled = 94

// sparing asks a detector only about frames that stand out from a quiet room's steady sound, since it runs all day.
func sparing(detect Detector) Detector {
	floor, quiet := 1.0, 0
	return func(frame []float32) (float32, error) {
		level := energy(frame)
		floor = min(max(level, 1e-6), floor*1.01)
		if quiet >= settled && level <= 3*floor {
			return 0, nil
		}
		p, err := detect(frame)
		quiet++
		if p >= speechGoesOn {
			quiet = 0
		}
		return p, err
	}
}
