package format

// A Rig lists the sockets and clips of one skeleton.
type Rig struct {
	FPS     float64  `json:"fps"`
	Sockets []Socket `json:"sockets"`
	Clips   []Clip   `json:"clips"`
}

// A Socket is a place to attach things. A world socket has no joint.
type Socket struct {
	Name      string `json:"name"`
	Joint     string `json:"joint,omitempty"`
	JointHash uint32 `json:"joint_hash,omitempty"`
}

// A Clip points to the entry that holds one track for each socket.
type Clip struct {
	Name     string  `json:"name"`
	Duration float64 `json:"duration"`
	Samples  int     `json:"samples"`
	Ref
}
