package http2

import (
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/http2/h2"
	js "github.com/gonode/gonode/runtime/engine"
)

const (
	// numbers are written with _ for NGHTTP2_.
	numbers = "_ERR_FRAME_SIZE_ERROR=-522 _SESSION_SERVER=0 _SESSION_CLIENT=1 _STREAM_STATE_IDLE=1 _STREAM_STATE_OPEN=2 " +
		"_STREAM_STATE_RESERVED_LOCAL=3 _STREAM_STATE_RESERVED_REMOTE=4 _STREAM_STATE_HALF_CLOSED_LOCAL=5 " +
		"_STREAM_STATE_HALF_CLOSED_REMOTE=6 _STREAM_STATE_CLOSED=7 _FLAG_NONE=0 _FLAG_END_STREAM=1 _FLAG_END_HEADERS=4 _FLAG_ACK=1 " +
		"_FLAG_PADDED=8 _FLAG_PRIORITY=32 DEFAULT_SETTINGS_HEADER_TABLE_SIZE=4096 DEFAULT_SETTINGS_ENABLE_PUSH=1 " +
		"DEFAULT_SETTINGS_MAX_CONCURRENT_STREAMS=4294967295 DEFAULT_SETTINGS_INITIAL_WINDOW_SIZE=65535 " +
		"DEFAULT_SETTINGS_MAX_FRAME_SIZE=16384 DEFAULT_SETTINGS_MAX_HEADER_LIST_SIZE=65535 DEFAULT_SETTINGS_ENABLE_CONNECT_PROTOCOL=0 " +
		"MAX_MAX_FRAME_SIZE=16777215 MIN_MAX_FRAME_SIZE=16384 MAX_INITIAL_WINDOW_SIZE=2147483647 _SETTINGS_HEADER_TABLE_SIZE=1 " +
		"_SETTINGS_ENABLE_PUSH=2 _SETTINGS_MAX_CONCURRENT_STREAMS=3 _SETTINGS_INITIAL_WINDOW_SIZE=4 _SETTINGS_MAX_FRAME_SIZE=5 " +
		"_SETTINGS_MAX_HEADER_LIST_SIZE=6 _SETTINGS_ENABLE_CONNECT_PROTOCOL=8 PADDING_STRATEGY_NONE=0 PADDING_STRATEGY_ALIGNED=1 " +
		"PADDING_STRATEGY_MAX=2 PADDING_STRATEGY_CALLBACK=1 _DEFAULT_WEIGHT=16 "
	headerNames = ":authority :method :path :protocol :scheme :status accept accept-charset accept-encoding accept-language accept-ranges " +
		"access-control-allow-credentials access-control-allow-headers access-control-allow-methods access-control-allow-origin " +
		"access-control-expose-headers access-control-max-age access-control-request-headers access-control-request-method age allow " +
		"alt-svc authorization cache-control connection content-disposition content-encoding content-language content-length " +
		"content-location content-md5 content-range content-security-policy content-type cookie date dnt early-data etag expect " +
		"expect-ct expires forwarded from host http2-settings if-match if-modified-since if-none-match if-range if-unmodified-since " +
		"keep-alive last-modified link location max-forwards origin prefer priority proxy-authenticate proxy-authorization " +
		"proxy-connection purpose range referer refresh retry-after server set-cookie strict-transport-security te timing-allow-origin " +
		"tk trailer transfer-encoding upgrade upgrade-insecure-requests user-agent vary via warning www-authenticate " +
		"x-content-type-options x-forwarded-for x-frame-options x-xss-protection "
	methodNames = "ACL BASELINE-CONTROL BIND CHECKIN CHECKOUT CONNECT COPY DELETE GET HEAD LABEL LINK LOCK MERGE MKACTIVITY MKCALENDAR MKCOL " +
		"MKREDIRECTREF MKWORKSPACE MOVE OPTIONS ORDERPATCH PATCH POST PRI PROPFIND PROPPATCH PUT REBIND REPORT SEARCH TRACE UNBIND " +
		"UNCHECKOUT UNLINK UNLOCK UPDATE UPDATEREDIRECTREF VERSION-CONTROL "
	// codeNames are in the order of the codes.
	codeNames = "NO_ERROR PROTOCOL_ERROR INTERNAL_ERROR FLOW_CONTROL_ERROR SETTINGS_TIMEOUT STREAM_CLOSED FRAME_SIZE_ERROR REFUSED_STREAM " +
		"CANCEL COMPRESSION_ERROR CONNECT_ERROR ENHANCE_YOUR_CALM INADEQUATE_SECURITY HTTP_1_1_REQUIRED "
)

func codeName(code h2.Code) string {
	if names := strings.Fields(codeNames); int(code) < len(names) {
		return "NGHTTP2_" + names[code]
	}
	return strconv.Itoa(int(code))
}

func (m *module) constants() js.Value {
	all := m.rt.On(m.rt.NewObject())
	upper := strings.NewReplacer(":", "", "-", "_", " ", "_", "I'M A ", "")
	for entry := range strings.FieldsSeq(numbers) {
		name, value, _ := strings.Cut(entry, "=")
		if name[0] == '_' {
			name = "NGHTTP2" + name
		}
		all.Constant(name, js.Str(value).ToNumber())
	}
	for code := range strings.Fields(codeNames) {
		all.Constant(codeName(h2.Code(code)), js.Int(code))
	}
	for _, group := range [...][2]string{{"HTTP2_HEADER_", headerNames}, {"HTTP2_METHOD_", methodNames}} {
		for name := range strings.FieldsSeq(group[1]) {
			all.Constant(group[0]+upper.Replace(strings.ToUpper(name)), js.Str(name))
		}
	}
	statuses := js.AsObject(m.http.StatusCodes())
	for _, code := range js.Keys(statuses, true) {
		all.Constant("HTTP_STATUS_"+upper.Replace(strings.ToUpper(js.Get(statuses, js.KeyOf(code)).String())), code.ToNumber())
	}
	return all.Object
}
