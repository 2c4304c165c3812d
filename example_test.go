package gonode_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gonode/gonode"
	"github.com/gonode/gonode/modules"
	"github.com/gonode/gonode/modules/core"
	"github.com/gonode/gonode/modules/crypto"
)

func Example() {
	config := gonode.Config{Modules: modules.All(), Args: []string{"Go"}, Env: []string{"GREETING=Hello"}, Stdout: os.Stdout}
	err := config.RunString(context.Background(), `setTimeout(() => console.log(process.env.GREETING, process.argv[2]), 1)`)
	if err != nil {
		log.Fatal(err)
	}
	// Output: Hello Go
}

func Example_chosenModules() {
	config := gonode.Config{Modules: slices.Concat(core.Builtins(), crypto.Builtins()), Stdout: os.Stdout}
	err := config.RunString(context.Background(), `console.log(require('crypto').hash('md5', 'a')); require('fs')`)
	if thrown, ok := errors.AsType[*gonode.Error](err); ok {
		fmt.Println(thrown.Code)
	}
	// Output:
	// 0cc175b9c0f1b6a831c399e269772661
	// MODULE_NOT_FOUND
}

func Example_errors() {
	config := gonode.Config{Modules: core.Builtins()}
	fmt.Println(config.RunString(context.Background(), `process.exit(3)`))

	err := config.RunString(context.Background(), "setImmediate(function fail() {\n  throw new RangeError('too far')\n})")
	fmt.Println(err)

	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	fmt.Println(config.RunString(ctx, `for (;;);`))
	// Output:
	// exit code 3
	// RangeError: too far
	//     at Immediate.fail ([eval]:2:9)
	// context deadline exceeded
}

func ExampleModule() {
	text := gonode.Module("text",
		gonode.Func("upper", func(_ context.Context, args gonode.Args) (string, error) {
			var s string
			err := args.Scan(&s)
			return strings.ToUpper(s), err
		}),
		gonode.Blocking("eachWord", func(ctx context.Context, args gonode.Args) (count int, err error) {
			var s string
			var visit *gonode.Function
			if err := args.Scan(&s, &visit); err != nil || visit == nil {
				return 0, errors.Join(err, errors.New("eachWord takes a string and a function"))
			}
			for word := range strings.FieldsSeq(s) {
				if _, err := visit.Call(ctx, word); err != nil {
					return count, err
				}
				count++
			}
			return count, nil
		}))
	config := gonode.Config{Modules: slices.Concat(core.Builtins(), text), Stdout: os.Stdout}
	err := config.RunString(context.Background(), `
		import { upper, eachWord } from 'text';
		console.log(await eachWord('two words', (word) => console.log(upper(word))));`)
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// TWO
	// WORDS
	// 2
}

func ExampleConfig_Start() {
	ctx := context.Background()
	program, err := gonode.Config{Modules: core.Builtins()}.Start(ctx, "testdata/fixtures/greeter.mjs")
	if err != nil {
		log.Fatal(err)
	}
	var greeting struct{ Text string }
	result, err := program.Call(ctx, "greet", map[string]string{"name": "Ada"})
	if err == nil {
		err = result.Decode(&greeting)
	}
	fmt.Println(greeting.Text, err, program.Close())
	// Output: Hello, Ada <nil> <nil>
}
