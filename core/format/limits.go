package format

// Limits that the baker enforces and that readers may rely on.
const (
	MaxSide         = 16384   // pixels on one side of a source, frame or page
	MaxFrames       = 65536   // frames in one texture
	MaxTextureBytes = 2 << 30 // stored RGBA bytes of one texture
	MaxSamples      = 1 << 20 // samples in one clip, or rows in one control table
)

// TimeSlack is how early, in seconds, a time may be and still count as the
// start of a frame, step or sample. It keeps a fixed-step game from stuttering.
const TimeSlack = 1e-6
