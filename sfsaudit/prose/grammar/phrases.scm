; Each capture's name is the kind of a Token.
(size) @size
(speed) @speed
(rate) @rate
(duration) @duration
(measure) @measure
(count) @count
(times) @times
(layout) @layout
(raid) @raid
(range) @range
(ordinal) @ordinal
(date) @date
(version) @version
(model) @model
(path) @path
(word) @word
(sign) @sign

; These two are not: they show where the text must be cut and parsed again.
(interval) @interval
(number_word) @spelled
