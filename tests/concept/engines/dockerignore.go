// Reads lines of [.dockerignore text, paths], and prints whether Docker leaves each path out.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/moby/patternmatcher"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	for input := json.NewDecoder(os.Stdin); input.More(); fmt.Println() {
		var text string
		var paths, patterns []string
		check(input.Decode(&[]interface{}{&text, &paths}))
		// Docker drops a byte-order mark, comments, and the white space around a pattern.
		for _, line := range strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n") {
			if pattern := strings.TrimPrefix(line, "!"); !strings.HasPrefix(line, "#") {
				patterns = append(patterns, line[:len(line)-len(pattern)]+strings.TrimSpace(pattern))
			}
		}
		matcher, err := patternmatcher.New(patterns)
		check(err)
		for _, path := range paths {
			isLeftOut, err := matcher.MatchesOrParentMatches(path)
			check(err)
			fmt.Print(map[bool]string{false: "0", true: "1"}[isLeftOut])
		}
	}
}
