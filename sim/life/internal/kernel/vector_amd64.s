// The AVX2 kernel. It follows portable.go, with the whole square in Y0 to Y3:
// lane j of Yi is row 4j+i. AX is the Kernel, and CX counts steps.

#include "go_asm.h"
#include "textflag.h"

#define LANES(name, a, b, c, d, e, f, g, h) \
	DATA name<>+0(SB)/4, $a; DATA name<>+4(SB)/4, $b; \
	DATA name<>+8(SB)/4, $c; DATA name<>+12(SB)/4, $d; \
	DATA name<>+16(SB)/4, $e; DATA name<>+20(SB)/4, $f; \
	DATA name<>+24(SB)/4, $g; DATA name<>+28(SB)/4, $h; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

LANES(above, 7, 0, 1, 2, 3, 4, 5, 6)
LANES(below, 1, 2, 3, 4, 5, 6, 7, 0)
LANES(tile, 0, const_inside, const_inside, const_inside, const_inside, const_inside, const_inside, 0)

// The middle two bytes of lanes 2 to 5, gathered where the halves meet.
LANES(middle, -1, -1, -1, 0x0e0d0a09, 0x06050201, -1, -1, -1)
LANES(meeting, 3, 4, 0, 0, 0, 0, 0, 0)

// For each direction, the bytes of a vector that the neighbour there can see.
LANES(borders, 0x10, 0xf0, 0x80, 0x11111111, 0x88888888, 0x01000000, 0x0f000000, 0x08000000)

// COLUMNS leaves pair1, pair2, column1 and column2 in Y8 to Y11.
#define COLUMNS(up, cell, down) \
	VPXOR up, down, Y8; \
	VPAND up, down, Y9; \
	VPXOR cell, Y8, Y10; \
	VPAND cell, Y8, Y11; \
	VPOR  Y9, Y11, Y11

// ACROSS adds the cells left and right in sum to those of third. It leaves the
// low bit in sum and the carry in Y12, and spoils Y13.
#define ACROSS(sum, third) \
	VPADDD sum, sum, Y12; \
	VPSRLD $1, sum, sum; \
	VPXOR  sum, Y12, Y13; \
	VPAND  sum, Y12, Y12; \
	VPXOR  third, Y13, sum; \
	VPAND  third, Y13, Y13; \
	VPOR   Y13, Y12, Y12

#define CONWAY(up, cell, down, out) \
	COLUMNS(up, cell, down); \
	ACROSS(Y10, Y8); \
	VPOR   cell, Y10, Y10; \
	VPADDD Y11, Y11, Y8; \
	VPSRLD $1, Y11, Y11; \
	VPXOR  Y8, Y11, Y13; \
	VPOR   Y8, Y11, Y11; \
	VPXOR  Y9, Y13, Y13; \
	VPXOR  Y12, Y13, Y13; \
	VPOR   Y9, Y12, Y12; \
	VPXOR  Y11, Y12, Y12; \
	VPAND  Y10, Y13, Y13; \
	VPAND  Y12, Y13, out

// LOW evaluates the i'th four terms, in the cell and the ones (Y10).
#define LOW(i, cell, out) \
	VPAND (Kernel_terms+128*i+96)(AX), cell, out; \
	VPXOR (Kernel_terms+128*i+64)(AX), out, out; \
	VPAND Y10, out, out; \
	VPAND (Kernel_terms+128*i+32)(AX), cell, Y13; \
	VPXOR (Kernel_terms+128*i)(AX), Y13, Y13; \
	VPXOR Y13, out, out

// ANYRULE has the twos in Y11, the fours in Y12 and the eights in Y9.
#define ANYRULE(up, cell, down, out) \
	COLUMNS(up, cell, down); \
	VMOVDQA Y10, Y8; \
	ACROSS(Y10, Y8); \
	VMOVDQA Y12, Y9; \
	VMOVDQA Y11, Y8; \
	ACROSS(Y11, Y8); \
	VPAND Y9, Y11, Y8; \
	VPXOR Y9, Y11, Y11; \
	VPAND Y8, Y12, Y9; \
	VPXOR Y8, Y12, Y12; \
	LOW(4, cell, Y8); VPAND Y8, Y9, Y9; \
	LOW(0, cell, Y8); VPXOR Y8, Y9, Y9; \
	LOW(1, cell, Y8); VPAND Y11, Y8, Y8; VPXOR Y8, Y9, Y9; \
	LOW(3, cell, Y8); VPAND Y8, Y11, Y11; \
	LOW(2, cell, Y8); VPXOR Y8, Y11, Y11; \
	VPAND Y12, Y11, Y11; \
	VPXOR Y11, Y9, out

// STEP does the inner vectors first, as they need not wait for a permutation.
#define STEP(RULE) \
	VPERMD Y3, Y14, Y4; \
	VPERMD Y0, Y15, Y5; \
	RULE(Y0, Y1, Y2, Y6); \
	RULE(Y1, Y2, Y3, Y7); \
	RULE(Y4, Y0, Y1, Y0); \
	RULE(Y2, Y3, Y5, Y3); \
	VMOVDQA Y6, Y1; \
	VMOVDQA Y7, Y2

#define STEPS \
	VMOVDQU above<>(SB), Y14; \
	VMOVDQU below<>(SB), Y15; \
	TESTQ CX, CX; \
	JZ    stepped; \
	CMPB  Kernel_conway(AX), $0; \
	JNE   conway; \
anyrule: \
	STEP(ANYRULE); \
	DECQ CX; \
	JNZ  anyrule; \
	JMP  stepped; \
conway: \
	STEP(CONWAY); \
	DECQ CX; \
	JNZ  conway; \
stepped:

#define LOAD(s) VMOVDQU (s), Y0; VMOVDQU 32(s), Y1; VMOVDQU 64(s), Y2; VMOVDQU 96(s), Y3
#define SAVE(s) VMOVDQU Y0, (s); VMOVDQU Y1, 32(s); VMOVDQU Y2, 64(s); VMOVDQU Y3, 96(s)

// func stepVector(k *Kernel, s *Square, n int)
TEXT ·stepVector(SB), NOSPLIT, $0-24
	MOVQ    k+0(FP), AX
	MOVQ    s+8(FP), DI
	MOVQ    n+16(FP), CX
	LOAD(DI)
	STEPS
	SAVE(DI)
	VZEROUPPER
	RET

// JOIN makes two vectors from the words at an offset of the leaves in R8 to R11.
#define JOIN(offset, first, second) \
	VMOVDQU     offset(R8), X4; \
	VMOVDQU     offset(R9), X5; \
	VINSERTI128 $1, offset(R10), Y4, Y4; \
	VINSERTI128 $1, offset(R11), Y5, Y5; \
	VPUNPCKLWD  Y5, Y4, first; \
	VPUNPCKHWD  Y5, Y4, second

#define MIDDLE(rows) \
	VPSHUFB middle<>(SB), rows, rows; \
	VPERMD  rows, Y4, rows

// STOREMIDDLE writes the middle of the square to the leaf at DI.
#define STOREMIDDLE \
	VMOVDQU meeting<>(SB), Y4; \
	MIDDLE(Y0); \
	MIDDLE(Y1); \
	MIDDLE(Y2); \
	MIDDLE(Y3); \
	VPUNPCKLQDQ X1, X0, X0; \
	VPUNPCKLQDQ X3, X2, X2; \
	VMOVDQU     X0, (DI); \
	VMOVDQU     X2, 16(DI)

// func centreVector(k *Kernel, centre, nw, ne, sw, se *Leaf, n int)
TEXT ·centreVector(SB), NOSPLIT, $0-56
	MOVQ k+0(FP), AX
	MOVQ centre+8(FP), DI
	MOVQ nw+16(FP), R8
	MOVQ ne+24(FP), R9
	MOVQ sw+32(FP), R10
	MOVQ se+40(FP), R11
	MOVQ n+48(FP), CX
	JOIN(0, Y0, Y1)
	JOIN(16, Y2, Y3)
	STEPS
	STOREMIDDLE
	VZEROUPPER
	RET

// LINK finds the neighbour in direction d, as an offset from src.
#define LINK(d, reg) \
	MOVL (4*d)(DX), reg; \
	SHLQ $7, reg

// STACK loads vector i of a tile, with the halo from above and below it.
#define STACK(i, north, tile, south, out) \
	VPBROADCASTD (32*i+24)(SI)(north*1), Y8; \
	VPBROADCASTD (32*i+4)(SI)(south*1), Y9; \
	VPBLENDD     $0xfe, (32*i)(SI)(tile*1), Y8, out; \
	VPBLENDD     $0x80, Y9, out, out

#define BESIDE(i, SHIFT, out) \
	STACK(i, R8, R9, R10, Y10); \
	SHIFT $const_Side, Y10, Y10; \
	VPOR  Y10, out, out

#define SIDE(north, level, south, SHIFT) \
	LINK(north, R8); LINK(level, R9); LINK(south, R10); \
	BESIDE(0, SHIFT, Y0); BESIDE(1, SHIFT, Y1); BESIDE(2, SHIFT, Y2); BESIDE(3, SHIFT, Y3)

// STORE writes vector i of the tile, and adds what changed to Y4.
#define STORE(i, rows) \
	VPAND   tile<>(SB), rows, rows; \
	VPXOR   (32*i)(DI)(BX*1), rows, Y5; \
	VMOVDQU rows, (32*i)(DI)(BX*1); \
	VPOR    Y5, Y4, Y4

// GATHER loads the tile at offset BX from SI with its whole halo. DX has its links.
#define GATHER \
	LINK(1, R8); \
	LINK(6, R10); \
	STACK(0, R8, BX, R10, Y0); \
	STACK(1, R8, BX, R10, Y1); \
	STACK(2, R8, BX, R10, Y2); \
	STACK(3, R8, BX, R10, Y3); \
	SIDE(0, 3, 5, VPSRLD); \
	SIDE(2, 4, 7, VPSLLD)

// STORETILE writes the tile at offset BX from DI, and leaves the reach of its changes in
// R9: first a bit for each byte that changed, then a bit for each border with any.
#define STORETILE \
	VPXOR Y4, Y4, Y4; \
	STORE(0, Y0); \
	STORE(1, Y1); \
	STORE(2, Y2); \
	STORE(3, Y3); \
	VPXOR        Y6, Y6, Y6; \
	VPCMPEQB     Y6, Y4, Y4; \
	VPMOVMSKB    Y4, R8; \
	VMOVD        R8, X4; \
	VPBROADCASTD X4, Y4; \
	VPANDN       borders<>(SB), Y4, Y4; \
	VPCMPEQD     Y6, Y4, Y4; \
	VMOVMSKPS    Y4, R9; \
	XORL         $(const_Self|0xff), R9; \
	INCL         R8; \
	CMOVLEQ      R8, R9

// func updateVector(k *Kernel, dst, src *Square, links *Links, queue []uint32, changes *Reach, n int)
TEXT ·updateVector(SB), NOSPLIT, $0-72
	MOVQ k+0(FP), AX
	MOVQ dst+8(FP), DI
	MOVQ src+16(FP), SI
	MOVQ queue_base+32(FP), R11
	MOVQ queue_len+40(FP), R12
	MOVQ changes+56(FP), R13

next:
	MOVL (R11), BX
	MOVQ BX, DX
	SHLQ $7, BX
	SHLQ $5, DX
	ADDQ links+24(FP), DX
	GATHER

	MOVQ n+64(FP), CX
	STEPS

	STORETILE
	MOVW R9, (R13)

	ADDQ $4, R11
	ADDQ $2, R13
	DECQ R12
	JNZ  next
	VZEROUPPER
	RET

// func gatherVector(s, src *Square, t uint32, l *Links)
TEXT ·gatherVector(SB), NOSPLIT, $0-32
	MOVQ s+0(FP), DI
	MOVQ src+8(FP), SI
	MOVL t+16(FP), BX
	MOVQ l+24(FP), DX
	SHLQ $7, BX
	GATHER
	SAVE(DI)
	VZEROUPPER
	RET

// func storeVector(dst, s *Square) Reach
TEXT ·storeVector(SB), NOSPLIT, $0-18
	MOVQ dst+0(FP), DI
	MOVQ s+8(FP), SI
	XORL BX, BX
	LOAD(SI)
	STORETILE
	MOVW R9, ret+16(FP)
	VZEROUPPER
	RET

// func joinVector(s *Square, nw, ne, sw, se *Leaf)
TEXT ·joinVector(SB), NOSPLIT, $0-40
	MOVQ s+0(FP), DI
	MOVQ nw+8(FP), R8
	MOVQ ne+16(FP), R9
	MOVQ sw+24(FP), R10
	MOVQ se+32(FP), R11
	JOIN(0, Y0, Y1)
	JOIN(16, Y2, Y3)
	SAVE(DI)
	VZEROUPPER
	RET

// func middleVector(centre *Leaf, s *Square)
TEXT ·middleVector(SB), NOSPLIT, $0-16
	MOVQ centre+0(FP), DI
	MOVQ s+8(FP), SI
	LOAD(SI)
	STOREMIDDLE
	VZEROUPPER
	RET
