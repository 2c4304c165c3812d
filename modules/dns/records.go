package dns

import (
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/crypto/cryptobyte"
	"golang.org/x/net/dns/dnsmessage"

	"github.com/gonode/gonode/modules/dns/client"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// A kind is a type of record. Its method is resolve<method>, and its errors name query<label>.
type kind struct {
	code          dnsmessage.Type
	method, label string
}

func (k kind) name() string { return strings.ToUpper(k.label) }

const (
	typeNAPTR dnsmessage.Type = 35
	typeTLSA  dnsmessage.Type = 52
	typeCAA   dnsmessage.Type = 257
)

var kinds = [...]kind{
	{dnsmessage.TypeA, "4", "A"},
	{dnsmessage.TypeAAAA, "6", "Aaaa"},
	{dnsmessage.TypeALL, "Any", "Any"},
	{typeCAA, "Caa", "Caa"},
	{dnsmessage.TypeCNAME, "Cname", "Cname"},
	{dnsmessage.TypeMX, "Mx", "Mx"},
	{typeNAPTR, "Naptr", "Naptr"},
	{dnsmessage.TypeNS, "Ns", "Ns"},
	{dnsmessage.TypePTR, "Ptr", "Ptr"},
	{dnsmessage.TypeSOA, "Soa", "Soa"},
	{dnsmessage.TypeSRV, "Srv", "Srv"},
	{typeTLSA, "Tlsa", "Tlsa"},
	{dnsmessage.TypeTXT, "Txt", "Txt"},
}

// present turns the answers of one kind into what Node's function for that kind gives.
func present(rt *runtime.Runtime, asked kind, answers []dnsmessage.Resource, withTTL bool) (js.Value, error) {
	var results []js.Value
	anyKind := asked.code == dnsmessage.TypeALL
	for _, answer := range answers {
		code := answer.Header.Type
		at := slices.IndexFunc(kinds[:], func(k kind) bool { return k.code == code })
		if at < 0 || code != asked.code && !anyKind {
			continue
		}
		record := describe(rt, answer)
		if record == nil {
			return nil, client.BadResponse
		}
		if anyKind || code == dnsmessage.TypeMX || code == dnsmessage.TypeSRV || code == typeCAA {
			js.Put(record, "type", js.Str(kinds[at].name()))
		}
		// Asked for by name, a record that says just one thing is that thing.
		results = append(results, record)
		for _, key := range [...]string{"address", "value", "entries"} {
			if js.Has(record, key) && !anyKind && (!withTTL || key != "address") {
				results[len(results)-1] = js.Get(record, key)
			}
		}
	}
	switch {
	case len(results) == 0:
		return nil, client.NoData
	case asked.code == dnsmessage.TypeSOA:
		return results[0], nil
	}
	return rt.NewArray(results...), nil
}

func record(rt *runtime.Runtime, names string, values ...js.Value) *js.Object {
	return rt.Record(js.NewShape(strings.Fields(names)...), values...)
}

func host(name dnsmessage.Name) js.Value { return js.Latin1(strings.TrimSuffix(name.String(), ".")) }

// describe returns a record's fields, or nil if it is malformed.
func describe(rt *runtime.Runtime, answer dnsmessage.Resource) *js.Object {
	switch r := answer.Body.(type) {
	case *dnsmessage.AResource:
		return record(rt, "address ttl", js.Str(netip.AddrFrom4(r.A).String()), js.Int(answer.Header.TTL))
	case *dnsmessage.AAAAResource:
		return record(rt, "address ttl", js.Str(netip.AddrFrom16(r.AAAA).String()), js.Int(answer.Header.TTL))
	case *dnsmessage.CNAMEResource:
		return record(rt, "value", host(r.CNAME))
	case *dnsmessage.NSResource:
		return record(rt, "value", host(r.NS))
	case *dnsmessage.PTRResource:
		return record(rt, "value", host(r.PTR))
	case *dnsmessage.MXResource:
		return record(rt, "exchange priority", host(r.MX), js.Int(r.Pref))
	case *dnsmessage.SRVResource:
		return record(rt, "name port priority weight", host(r.Target), js.Int(r.Port), js.Int(r.Priority), js.Int(r.Weight))
	case *dnsmessage.SOAResource:
		return record(rt, "nsname hostmaster serial refresh retry expire minttl",
			host(r.NS), host(r.MBox), js.Int(r.Serial), js.Int(r.Refresh), js.Int(r.Retry), js.Int(r.Expire), js.Int(r.MinTTL))
	case *dnsmessage.TXTResource:
		entries := rt.NewArray()
		for _, text := range r.TXT {
			js.Push(entries, js.Latin1(text))
		}
		return record(rt, "entries", entries)
	case *dnsmessage.UnknownResource:
		return describeRaw(rt, r.Type, r.Data)
	}
	return nil
}

// describeRaw reads the kinds that dnsmessage leaves as bytes.
func describeRaw(rt *runtime.Runtime, code dnsmessage.Type, data cryptobyte.String) *js.Object {
	ok := true
	number := func(size int) js.Value {
		var digits []byte
		ok = data.ReadBytes(&digits, size) && ok
		n := 0
		for _, digit := range digits {
			n = n<<8 | int(digit)
		}
		return js.Int(n)
	}
	text := func() string {
		var part cryptobyte.String
		ok = data.ReadUint8LengthPrefixed(&part) && ok
		return string(part)
	}
	var fields *js.Object
	switch code {
	case typeCAA:
		fields = record(rt, "critical", number(1))
		tag := text()
		js.Put(fields, js.KeyOf(js.Latin1(tag)), js.Latin1(string(data)))
	case typeTLSA:
		fields = record(rt, "certUsage selector match", number(1), number(1), number(1))
		js.Put(fields, "data", rt.NewArrayBuffer(data))
	default:
		order, preference, flags, service, pattern := number(2), number(2), text(), text(), text()
		var labels []string
		for label := text(); label != ""; label = text() {
			labels = append(labels, label)
		}
		fields = record(rt, "flags service regexp replacement order preference",
			js.Latin1(flags), js.Latin1(service), js.Latin1(pattern), js.Latin1(strings.Join(labels, ".")), order, preference)
	}
	if !ok {
		return nil
	}
	return fields
}
