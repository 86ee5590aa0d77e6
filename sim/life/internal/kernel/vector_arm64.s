// The NEON kernel. It follows portable.go, with the whole square in V0 to V7 as it
// lies in memory: lane j of V(2i) is row 4j+i, and of V(2i+1) row 4j+i+16. R0 is the
// Kernel, and R1 counts steps.

#include "go_asm.h"
#include "textflag.h"

#define AND(a, b, out) VAND a.B16, b.B16, out.B16
#define OR(a, b, out)  VORR a.B16, b.B16, out.B16
#define XOR(a, b, out) VEOR a.B16, b.B16, out.B16

// PICK replaces each bit of mask with that of set if it is 1, and of clear if not.
#define PICK(mask, set, clear) VBSL clear.B16, set.B16, mask.B16

// ACROSS adds the cells left and right in column to those of third.
#define ACROSS(column, third, sum, carry) \
	VSHL  $1, column.S4, V16.S4; \
	VUSHR $1, column.S4, carry.S4; \
	XOR(V16, carry, carry); \
	XOR(third, carry, sum); \
	PICK(carry, third, V16)

// CONWAY has pair1 and then column2 in V17, pair2 in V18, and column1 in V19.
#define CONWAY(up, cell, down, out) \
	XOR(up, down, V17); \
	AND(up, down, V18); \
	XOR(V17, cell, V19); \
	ACROSS(V19, V17, V20, V21); \
	PICK(V17, cell, up); \
	VSHL  $1, V17.S4, V16.S4; \
	VUSHR $1, V17.S4, V17.S4; \
	OR(cell, V20, V20); \
	XOR(V16, V17, V22); \
	OR(V16, V17, V17); \
	XOR(V18, V21, V23); \
	OR(V18, V21, V21); \
	XOR(V22, V23, V22); \
	XOR(V17, V21, V17); \
	AND(V20, V22, V22); \
	AND(V17, V22, out)

// PAIR evaluates terms i and i+1, in the cell.
#define PAIR(i, cell, out) \
	FMOVQ (Kernel_terms+32*(i)+32)(R0), F16; \
	FMOVQ (Kernel_terms+32*(i))(R0), F17; \
	AND(cell, V16, V16); \
	XOR(V16, V17, out)

// LOW evaluates the i'th four terms, in the cell and the ones (V20).
#define LOW(i, cell, out) \
	PAIR(4*i, cell, out); \
	PAIR(4*i+2, cell, V16); \
	AND(V20, V16, V16); \
	XOR(V16, out, out)

// ANYRULE has the twos in V22, the fours in V21 and the eights in V23.
#define ANYRULE(up, cell, down, out) \
	XOR(up, down, V17); \
	XOR(V17, cell, V19); \
	PICK(V17, cell, up); \
	ACROSS(V19, V19, V20, V21); \
	ACROSS(V17, V17, V22, V23); \
	AND(V21, V22, V18); \
	XOR(V21, V22, V22); \
	XOR(V18, V23, V21); \
	AND(V18, V23, V23); \
	LOW(4, cell, V18); AND(V18, V23, V23); \
	LOW(0, cell, V18); XOR(V18, V23, V23); \
	LOW(1, cell, V18); AND(V22, V18, V18); XOR(V18, V23, V23); \
	LOW(3, cell, V18); AND(V18, V22, V22); \
	LOW(2, cell, V18); XOR(V18, V22, V22); \
	AND(V21, V22, V22); \
	XOR(V22, V23, out)

// HALF steps 16 rows.
#define HALF(RULE, above, a, b, c, d, below) \
	RULE(a, b, c, V12); \
	RULE(b, c, d, V13); \
	RULE(above, a, b, a); \
	RULE(c, d, below, d); \
	VMOV V12.B16, b.B16; \
	VMOV V13.B16, c.B16

#define STEP(RULE) \
	VEXT $12, V6.B16, V7.B16, V8.B16; \
	VEXT $12, V7.B16, V6.B16, V9.B16; \
	VEXT $4, V1.B16, V0.B16, V10.B16; \
	VEXT $4, V0.B16, V1.B16, V11.B16; \
	HALF(RULE, V8, V0, V2, V4, V6, V10); \
	HALF(RULE, V9, V1, V3, V5, V7, V11)

#define STEPS \
	CBZ   R1, stepped; \
	MOVBU Kernel_conway(R0), R2; \
	CBNZ  R2, conway; \
anyrule: \
	STEP(ANYRULE); \
	SUB  $1, R1; \
	CBNZ R1, anyrule; \
	B    stepped; \
conway: \
	STEP(CONWAY); \
	SUB  $1, R1; \
	CBNZ R1, conway; \
stepped:

// func stepVector(k *Kernel, s *Square, n int)
TEXT ·stepVector(SB), NOSPLIT, $0-24
	MOVD k+0(FP), R0
	MOVD s+8(FP), R3
	MOVD n+16(FP), R1
	ADD  $64, R3, R4
	VLD1 (R3), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R4), [V4.S4, V5.S4, V6.S4, V7.S4]
	STEPS
	VST1 [V0.S4, V1.S4, V2.S4, V3.S4], (R3)
	VST1 [V4.S4, V5.S4, V6.S4, V7.S4], (R4)
	RET

// JOIN makes 16 rows of the leaves at R3 and R4.
#define JOIN(a, b, c, d) \
	VLD1  (R3), [V8.H8, V9.H8]; \
	VLD1  (R4), [V10.H8, V11.H8]; \
	VZIP1 V10.H8, V8.H8, a.H8; \
	VZIP2 V10.H8, V8.H8, b.H8; \
	VZIP1 V11.H8, V9.H8, c.H8; \
	VZIP2 V11.H8, V9.H8, d.H8

// MIDDLE takes the middle four lanes, and moves the middle of each to its low half.
#define MIDDLE(top, bottom) VEXT $9, bottom.B16, top.B16, top.B16

// func centreVector(k *Kernel, centre, nw, ne, sw, se *Leaf, n int)
TEXT ·centreVector(SB), NOSPLIT, $0-56
	MOVD  k+0(FP), R0
	MOVD  n+48(FP), R1
	MOVD  nw+16(FP), R3
	MOVD  ne+24(FP), R4
	JOIN(V0, V2, V4, V6)
	MOVD  sw+32(FP), R3
	MOVD  se+40(FP), R4
	JOIN(V1, V3, V5, V7)
	STEPS
	MIDDLE(V0, V1)
	MIDDLE(V2, V3)
	MIDDLE(V4, V5)
	MIDDLE(V6, V7)
	VUZP1 V2.H8, V0.H8, V0.H8
	VUZP1 V6.H8, V4.H8, V1.H8
	MOVD  centre+8(FP), R3
	VST1  [V0.H8, V1.H8], (R3)
	RET

// LINK finds the neighbour in direction d, from the links at R10 and src in R4.
#define LINK(d, reg) \
	MOVWU (4*d)(R10), reg; \
	ADD   reg<<7, R4, reg

// BAND loads four rows of the tile at R12, with the halo from R11 and R13 beside it.
#define BAND(offset, out) \
	FMOVQ (offset)(R13), F16; \
	FMOVQ (offset)(R12), F17; \
	FMOVQ (offset)(R11), F18; \
	VSHL  $const_Side, V16.S4, V16.S4; \
	OR(V16, V17, out); \
	VUSRA $const_Side, V18.S4, out.S4

#define ABOVE(i, out) BAND(32*i+16, V19); VMOV V19.S[2], out.S[0]
#define BELOW(i, out) BAND(32*i, V19); VMOV V19.S[1], out.S[3]

// STORE writes two registers of the tile at R9, and adds what changed to V8 and V9.
#define STORE(top, bottom) \
	VLD1   (R9), [V16.S4, V17.S4]; \
	AND(V30, top, top); \
	AND(V31, bottom, bottom); \
	VST1.P [top.S4, bottom.S4], 32(R9); \
	XOR(top, V16, V16); \
	XOR(bottom, V17, V17); \
	OR(V16, V8, V8); \
	OR(V17, V9, V9)

// SEES sets bit d of R14 if a row has changed in some columns.
#define SEES(d, row, columns) \
	TSTW columns, row; \
	CSET NE, R2; \
	ORR  R2<<d, R14

// func updateVector(k *Kernel, dst, src *Square, links *Links, queue []uint32, changes *Reach, n int)
TEXT ·updateVector(SB), NOSPLIT, $0-72
	MOVD k+0(FP), R0
	MOVD dst+8(FP), R3
	MOVD src+16(FP), R4
	MOVD links+24(FP), R5
	MOVD queue_base+32(FP), R6
	MOVD queue_len+40(FP), R7
	MOVD changes+56(FP), R8
	MOVD $const_inside, R2
	VDUP R2, V30.S4
	VDUP R2, V31.S4
	VMOV ZR, V30.S[0]
	VMOV ZR, V31.S[3]

next:
	MOVWU.P 4(R6), R9
	ADD     R9<<5, R5, R10
	ADD     R9<<7, R4, R12
	ADD     R9<<7, R3, R9
	LINK(3, R11); LINK(4, R13)
	BAND(0, V0); BAND(16, V1); BAND(32, V2); BAND(48, V3)
	BAND(64, V4); BAND(80, V5); BAND(96, V6); BAND(112, V7)
	LINK(0, R11); LINK(1, R12); LINK(2, R13)
	ABOVE(0, V0); ABOVE(1, V2); ABOVE(2, V4); ABOVE(3, V6)
	LINK(5, R11); LINK(6, R12); LINK(7, R13)
	BELOW(0, V1); BELOW(1, V3); BELOW(2, V5); BELOW(3, V7)

	MOVD n+64(FP), R1
	STEPS

	XOR(V8, V8, V8)
	XOR(V9, V9, V9)
	STORE(V0, V1)
	STORE(V2, V3)
	STORE(V4, V5)
	STORE(V6, V7)

	// The changes in the top border go to R11, in all rows to R12, and in the bottom to R13.
	VMOV   V8.S[1], R11
	VMOV   V9.S[2], R13
	OR(V8, V9, V8)
	VMOV   V8.D[0], R12
	VMOV   V8.D[1], R2
	ORR    R2, R12
	ORR    R12>>32, R12
	MOVD   ZR, R14
	SEES(0, R11, $const_westward); SEES(1, R11, R11); SEES(2, R11, $const_eastward)
	SEES(3, R12, $const_westward); SEES(8, R12, R12); SEES(4, R12, $const_eastward)
	SEES(5, R13, $const_westward); SEES(6, R13, R13); SEES(7, R13, $const_eastward)
	MOVH.P R14, 2(R8)

	SUB  $1, R7
	CBNZ R7, next
	RET
