package http2

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"golang.org/x/net/http2"

	"github.com/gonode/gonode/modules/http2/h2"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// knownSettings are in the order of their identifiers. Those that go up to 1 are booleans.
var knownSettings = [...]struct {
	id        http2.SettingID
	name      string
	low, high float64
}{
	{http2.SettingHeaderTableSize, "headerTableSize", 0, math.MaxUint32},
	{http2.SettingEnablePush, "enablePush", 0, 1},
	{http2.SettingMaxConcurrentStreams, "maxConcurrentStreams", 0, math.MaxUint32},
	{http2.SettingInitialWindowSize, "initialWindowSize", 0, h2.MaxID},
	{http2.SettingMaxFrameSize, "maxFrameSize", 1 << 14, 1<<24 - 1},
	{http2.SettingMaxHeaderListSize, "maxHeaderListSize", 0, math.MaxUint32},
	{http2.SettingEnableConnectProtocol, "enableConnectProtocol", 0, 1},
}

func (m *module) checkSetting(name string, v js.Value, low, high float64) uint32 {
	class, valid := "RangeError", js.IsNumber(v) && v.ToFloat() >= low && v.ToFloat() <= high
	if high == 1 {
		class, valid = "TypeError", js.IsBoolean(v)
	}
	if valid {
		return js.ToUint32(v)
	}
	err := m.rt.CodedError(class, "ERR_HTTP2_INVALID_SETTING_VALUE", `Invalid value for setting "%s": %s`, name, v)
	if js.Put(err, "actual", v); high != 1 {
		js.Put(err, "min", js.Num(low))
		js.Put(err, "max", js.Num(high))
	}
	panic(err)
}

// readSettings requires an optional object of settings.
func (m *module) readSettings(v js.Value) (changes []h2.Setting) {
	given := m.rt.CheckOptions(v, "settings")
	for _, known := range &knownSettings {
		name := known.name
		if known.id == http2.SettingMaxHeaderListSize && js.Get(given, "maxHeaderSize") != js.Undefined {
			m.checkSetting(name, js.Or(js.Get(given, name), js.Int(0)), known.low, known.high)
			name = "maxHeaderSize"
		}
		if v := js.Get(given, name); v != js.Undefined {
			changes = append(changes, h2.Setting{ID: known.id, Val: m.checkSetting(name, v, known.low, known.high)})
		}
	}
	custom := m.rt.CheckOptions(js.Get(given, "customSettings"), "customSettings")
	if custom == nil {
		return changes
	}
	ids := js.Keys(custom, true)
	if len(ids) > h2.MaxCustomSettings {
		panic(m.problem("TOO_MANY_CUSTOM_SETTINGS"))
	}
	for _, id := range ids {
		changes = append(changes, h2.Setting{
			ID:  http2.SettingID(m.checkSetting("customSettings:id", id.ToNumber(), 0, math.MaxUint16)),
			Val: m.checkSetting("customSettings:value", js.Get(custom, js.KeyOf(id)), 0, math.MaxUint32),
		})
	}
	return changes
}

// showSettings adds settings to an object.
func (m *module) showSettings(o *js.Object, list []h2.Setting) *js.Object {
	for _, setting := range list {
		value, name := js.Int(setting.Val), ""
		for _, known := range &knownSettings {
			if known.id == setting.ID {
				if name = known.name; known.high == 1 {
					value = js.Bool(setting.Val != 0)
				}
			}
		}
		if name == "" {
			js.Put(o, "customSettings", js.Or(js.Get(o, "customSettings"), m.rt.NewObject()))
			js.Put(js.AsObject(js.Get(o, "customSettings")), strconv.Itoa(int(setting.ID)), value)
		} else if js.Put(o, name, value); setting.ID == http2.SettingMaxHeaderListSize {
			js.Put(o, "maxHeaderSize", value)
		}
	}
	return o
}

// listSettings returns the standard settings, and the custom ones that keep accepts.
func listSettings(all *h2.Settings, keep func(h2.Setting) bool) (list []h2.Setting) {
	for _, known := range &knownSettings {
		list = append(list, h2.Setting{ID: known.id, Val: *all.Field(known.id)})
	}
	return append(list, slices.DeleteFunc(slices.Clone(all.Custom), func(s h2.Setting) bool { return !keep(s) })...)
}

const settingSize = 6

func (m *module) defineSettings(exports bind.Props) {
	rt := m.rt
	exports.Method("getDefaultSettings", 0, func(js.Call) js.Value {
		defaults := h2.Initial()
		defaults.MaxHeaderListSize = math.MaxUint16
		return m.showSettings(rt.Create(nil), listSettings(&defaults, nil))
	})
	exports.Method("getPackedSettings", 1, func(c js.Call) js.Value {
		var packed []byte
		for _, setting := range m.readSettings(c.Argument(0)) {
			packed = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint16(packed, uint16(setting.ID)), setting.Val)
		}
		return rt.NewBuffer(packed)
	})
	exports.Method("getUnpackedSettings", 1, func(c js.Call) js.Value {
		if js.TypedArrayName(c.Argument(0)) == "" {
			panic(rt.InvalidArgType("buf", c.Argument(0), "Buffer", "TypedArray"))
		}
		packed, _ := js.Bytes(rt.Construct(rt.Intrinsic("Uint8Array"), c.Argument(0)))
		if len(packed)%settingSize != 0 {
			panic(m.problem("INVALID_PACKED_SETTINGS_LENGTH"))
		}
		var list []h2.Setting
		for entry := range slices.Chunk(packed, settingSize) {
			list = append(list, h2.Setting{ID: http2.SettingID(binary.BigEndian.Uint16(entry)), Val: binary.BigEndian.Uint32(entry[2:])})
		}
		shown := m.showSettings(rt.NewObject(), list)
		if js.Get(js.AsObject(c.Argument(1)), "validate").ToBoolean() {
			m.readSettings(shown)
		}
		return shown
	})
}
