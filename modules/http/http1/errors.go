package http1

// Code names a kind of parse error as llhttp does.
type Code string

// The codes that a Parser reports.
const (
	ChunkExtensionsOverflow Code = "HPE_CHUNK_EXTENSIONS_OVERFLOW"
	ClosedConnection        Code = "HPE_CLOSED_CONNECTION"
	CRExpected              Code = "HPE_CR_EXPECTED"
	HeaderOverflow          Code = "HPE_HEADER_OVERFLOW"
	InvalidChunkSize        Code = "HPE_INVALID_CHUNK_SIZE"
	InvalidConstant         Code = "HPE_INVALID_CONSTANT"
	InvalidContentLength    Code = "HPE_INVALID_CONTENT_LENGTH"
	InvalidEOFState         Code = "HPE_INVALID_EOF_STATE"
	InvalidHeaderToken      Code = "HPE_INVALID_HEADER_TOKEN"
	InvalidMethod           Code = "HPE_INVALID_METHOD"
	InvalidStatus           Code = "HPE_INVALID_STATUS"
	InvalidTransferEncoding Code = "HPE_INVALID_TRANSFER_ENCODING"
	InvalidURL              Code = "HPE_INVALID_URL"
	InvalidVersion          Code = "HPE_INVALID_VERSION"
	LFExpected              Code = "HPE_LF_EXPECTED"
	PausedH2Upgrade         Code = "HPE_PAUSED_H2_UPGRADE"
	Strict                  Code = "HPE_STRICT"
	UnexpectedContentLength Code = "HPE_UNEXPECTED_CONTENT_LENGTH"
	UnexpectedSpace         Code = "HPE_UNEXPECTED_SPACE"
)

// Error says why the input is not HTTP.
type Error struct {
	Code   Code
	Reason string
}

func (e *Error) Error() string { return "Parse Error: " + e.Reason }
