// The AVX2 kernel for a table. It works on pairs of rows, which share a lane in vectors
// 0 and 1 of a Square (an upper pair), or in 2 and 3 (a lower one). A pair is due if a cell
// in or beside it has just changed. Few are, so each step packs the due pairs of all the
// squares side by side, looks them up eight at a time, and deals the changes back.
// No branch depends on a single square's cells.

#include "go_asm.h"
#include "textflag.h"

#define WORDS(name, a, b, c, d) \
	DATA name<>+0(SB)/8, $a; DATA name<>+8(SB)/8, $b; \
	DATA name<>+16(SB)/8, $c; DATA name<>+24(SB)/8, $d; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

#define REPEATED(name, word) WORDS(name, word, word, word, word)

REPEATED(lowThree, 0x0707070707070707)
REPEATED(nextThree, 0x3838383838383838)
REPEATED(lowFour, 0x0f0f0f0f0f0f0f0f)
REPEATED(sixteens, 0x1010101010101010)

// These turn the first three of four cells, or the last three, into the bit that they number.
REPEATED(firstBit, 0x8040201008040201)
WORDS(lastBit, 0x0808040402020101, 0x8080404020201010, 0x0808040402020101, 0x8080404020201010)

WORDS(laneAbove, 0x0000000000000007, 0x0000000200000001, 0x0000000400000003, 0x0000000600000005)
WORDS(laneBelow, 0x0000000200000001, 0x0000000400000003, 0x0000000600000005, 0x0000000000000007)

// The frame has six lists, with a word for each packed pair and a vector to spare. Four
// hold its rows, from the one above it to the one below, and two the cells that flip.
// Then each square has a byte for the upper pairs that are due, and one for the lower.
#define LIST      (64*const_tableBatch+32)
#define ROW(i)    (LIST*(i))
#define FLIPS(i)  (LIST*(4+i))
#define DUE(half) (LIST*6+half)

#define NOTEHALF(half, changes) \
	VPCMPEQD  changes, Y13, changes; \
	VMOVMSKPS changes, DX; \
	NOTL      DX; \
	ANDB      (spoilage_pairs+half)(R9), DX; \
	MOVB      DX, DUE(half)(R8)(BX*2)

// NOTEDUE finds the due pairs of square BX from its changes, in Y0 to Y3.
#define NOTEDUE \
	VPERMD Y3, Y14, Y4; \
	VPERMD Y0, Y15, Y5; \
	VPOR   Y1, Y2, Y1; \
	VPOR   Y1, Y0, Y0; \
	VPOR   Y1, Y3, Y3; \
	VPOR   Y4, Y0, Y0; \
	VPOR   Y5, Y3, Y3; \
	NOTEHALF(0, Y0); \
	NOTEHALF(1, Y3)

// FIRSTSQUARE starts a pass in which DI is square BX, and SI its place in the lists.
#define FIRSTSQUARE \
	MOVQ    squares_base+8(FP), DI; \
	MOVQ    R8, SI; \
	XORL    BX, BX; \
	VPXOR   Y13, Y13, Y13; \
	VMOVDQU laneAbove<>(SB), Y14; \
	VMOVDQU laneBelow<>(SB), Y15

#define NEXTSQUARE(loop) \
	ADDQ $128, DI; \
	INCQ BX; \
	CMPQ BX, R12; \
	JLT  loop

// LANES loads into Y6 a permutation for half of square BX, and counts its due pairs in R13.
#define LANES(half, permutations) \
	MOVBLZX   DUE(half)(R8)(BX*2), DX; \
	VPMOVSXBD (permutations)(DX*8), Y6; \
	POPCNTL   DX, R13

#define PACK(rows, lanes, i) \
	VPERMD  rows, lanes, Y4; \
	VMOVDQU Y4, ROW(i)(SI)

// FLIP changes the sound cells of vector i in the lanes of Y7, and leaves them in a register.
#define FLIP(i, list, flips) \
	VPERMD  FLIPS(list)(SI), Y6, flips; \
	VPAND   (spoilage_sound+32*(i))(R9), flips, flips; \
	VPAND   Y7, flips, flips; \
	VPXOR   (32*(i))(DI), flips, Y4; \
	VMOVDQU Y4, (32*(i))(DI)

#define UNPACK(half, first, second) \
	LANES(half, R11); \
	VPSRAD $31, Y6, Y7; \
	FLIP(2*half, 0, first); \
	FLIP(2*half+1, 1, second); \
	LEAQ   (SI)(R13*4), SI

#define LOAD VMOVDQU (DI), Y0; VMOVDQU 32(DI), Y1; VMOVDQU 64(DI), Y2; VMOVDQU 96(DI), Y3

// PART does the next 16 bytes of both tables. A shuffle gives 0 for a negative index.
#define PART(i, upper) \
	VPSUBB         sixteens<>(SB), Y6, Y6; \
	VPSHUFB        Y6, upper, Y9; \
	VPXOR          Y9, Y7, Y7; \
	VBROADCASTI128 (table_chained+64+16*i)(AX), Y9; \
	VPSHUFB        Y6, Y9, Y9; \
	VPXOR          Y9, Y8, Y8

// PICK takes from each byte the bit that an outer row chooses. Averaging shifts it
// into the top of a byte of next.
#define PICK(bytes, outer, bit, next) \
	VPSHUFB  outer, bit, Y9; \
	VPAND    Y9, bytes, bytes; \
	VPCMPEQB Y9, bytes, bytes; \
	VPAVGB   bytes, next, next

// COLUMN looks up the blocks that start at bit j of each byte, for the two rows Y0 and
// Y1. Those rows are the index for both, so the shift must take bit j to bit 3.
#define COLUMN(j, SHIFT, by, bit) \
	VPSRLD         $j, Y0, Y6; \
	SHIFT          $by, Y1, Y7; \
	VPAND          lowThree<>(SB), Y6, Y6; \
	VPAND          nextThree<>(SB), Y7, Y7; \
	VPOR           Y7, Y6, Y6; \
	VPSHUFB        Y6, Y12, Y7; \
	VBROADCASTI128 (table_chained+64)(AX), Y8; \
	VPSHUFB        Y6, Y8, Y8; \
	PART(1, Y13); PART(2, Y14); PART(3, Y15); \
	PICK(Y7, Y2, bit, Y4); \
	PICK(Y8, Y3, bit, Y5)

// OUTER loads four cells from bit j of each byte of a row, which serve two columns.
#define OUTER(j, row, out) \
	VMOVDQU ROW(row)(DI), out; \
	VPSRLD  $j, out, out; \
	VPAND   lowFour<>(SB), out, out

#define COLUMNS(j, SHIFT, by, nextBy) \
	OUTER(j, 0, Y2); \
	OUTER(j, 3, Y3); \
	COLUMN(j, SHIFT, by, Y10); \
	COLUMN((j+1), SHIFT, nextBy, Y11)

// STOREFLIPS moves each result from the first column of its block to the middle.
#define STOREFLIPS(i, now, next) \
	VPADDD  next, next, next; \
	VPXOR   now, next, next; \
	VMOVDQU next, FLIPS(i)(DI)

// func stepPairs(t *table, squares []Square, n int, spoilages *[9]spoilage, packings, unpackings *[256][8]uint8)
TEXT ·stepPairs(SB), 0, $6400-64
	MOVQ t+0(FP), AX
	MOVQ squares_len+16(FP), R12
	MOVQ n+32(FP), CX
	MOVQ spoilages+40(FP), R9
	MOVQ packings+48(FP), R10
	MOVQ unpackings+56(FP), R11
	LEAQ 31(SP), R8 // the lists
	ANDQ $-32, R8

	// At first every live cell counts as a change.
	FIRSTSQUARE

occupied:
	LOAD
	NOTEDUE
	NEXTSQUARE(occupied)

step:
	ADDQ $spoilage__size, R9
	FIRSTSQUARE
	VPCMPEQD Y8, Y8, Y8

pack:
	LOAD
	LANES(0, R10)
	VPADDD Y8, Y6, Y7 // the lanes above
	PACK(Y3, Y7, 0); PACK(Y0, Y6, 1); PACK(Y1, Y6, 2); PACK(Y2, Y6, 3)
	LEAQ   (SI)(R13*4), SI
	LANES(1, R10)
	VPSUBD Y8, Y6, Y7 // the lanes below
	PACK(Y1, Y6, 0); PACK(Y2, Y6, 1); PACK(Y3, Y6, 2); PACK(Y0, Y7, 3)
	LEAQ   (SI)(R13*4), SI
	NEXTSQUARE(pack)

	CMPQ SI, R8
	JEQ  still

	VMOVDQU        firstBit<>(SB), Y10
	VMOVDQU        lastBit<>(SB), Y11
	VBROADCASTI128 table_chained(AX), Y12
	VBROADCASTI128 (table_chained+16)(AX), Y13
	VBROADCASTI128 (table_chained+32)(AX), Y14
	VBROADCASTI128 (table_chained+48)(AX), Y15
	MOVQ           R8, DI

pairs:
	VMOVDQU ROW(1)(DI), Y0
	VMOVDQU ROW(2)(DI), Y1
	VPXOR   Y4, Y4, Y4
	VPXOR   Y5, Y5, Y5
	COLUMNS(0, VPSLLD, 3, 2)
	COLUMNS(2, VPSLLD, 1, 0)
	COLUMNS(4, VPSRLD, 1, 2)
	COLUMNS(6, VPSRLD, 3, 4)
	STOREFLIPS(0, Y0, Y4)
	STOREFLIPS(1, Y1, Y5)
	ADDQ    $32, DI
	CMPQ    DI, SI
	JLO     pairs

	FIRSTSQUARE

unpack:
	UNPACK(0, Y0, Y1)
	UNPACK(1, Y2, Y3)
	NOTEDUE
	NEXTSQUARE(unpack)

	DECQ CX
	JNZ  step

still:
	VZEROUPPER
	RET
